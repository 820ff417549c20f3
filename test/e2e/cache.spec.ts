import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { bash, expect, newestText, say, test, wholeText, write } from '../support';
import { withoutReminders } from '../support/reminders';
import { setClockAhead } from './clock';

async function type(page, text) {
  await page.locator('.xterm').click();
  await page.keyboard.insertText(text);
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
}

/** Waits until the run is idle and the client has reported on a context of this size. */
const settled = (sentinel, id, tokens) =>
  expect
    .poll(() => sentinel.view(id))
    .toMatchObject({
      summary: { state: 'idle' },
      usage: { tokens },
      cache: { tokens: tokens - 10, reportedExpiry: expect.any(Number) },
    });

const journal = async (sentinel, runId, kind) =>
  (await sentinel.value('journal.read', { runId, kinds: [kind] })).entries;
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** To the API, a string is short for one text block, and a cache mark is no part of the prefix. */
function plainly(key, value) {
  if (key === 'cache_control') return undefined;
  return key === 'content' && typeof value === 'string' ? [{ type: 'text', text: value }] : value;
}

const missed = (tokens) => ({ usage: { cache_read_input_tokens: 0, cache_creation_input_tokens: tokens - 10 } });

test('a switch is held at 120k tokens, and not at 80k', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  model.reply(say('Eighty.', { tokens: 80_000 }), say('More.', { tokens: 120_000 }));
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Begin' });
  const page = await sentinel.window(id);
  await settled(sentinel, id, 80_000);

  await type(page, '/model sonnet');
  await expect.poll(() => sentinel.screen(id)).toContain('Switch model?');
  expect(await sentinel.status(id)).toMatchObject({ waiting: 0 });
  await page.keyboard.press('Escape');
  await expect.poll(() => sentinel.screen(id)).not.toContain('Switch model?');

  await type(page, 'Go on');
  await settled(sentinel, id, 120_000);
  await type(page, '/model sonnet');
  await expect(page.getByText(/sends 120k cached tokens again. Claude Code estimates \$0\.\d\d/)).toBeVisible();
  await press(page, 'Stay');
  await expect.poll(() => sentinel.screen(id)).toContain('You chose to stay');

  await type(page, '/model haiku');
  await press(page, 'Switch');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ model: expect.stringContaining('haiku'), waiting: 0 });
  await expect(page.locator('[data-figure="Cache time left"]')).toContainText('Cold');
  model.reply(say('Rebuilt.', missed(121_000)));
  await type(page, 'And on');
  await settled(sentinel, id, 121_000);
  await page.locator('[data-figure="Cache time left"]').click();
  await expect(page.getByRole('region', { name: 'Cache rebuilds' })).toContainText(/The model changed.*121k/);

  model.reply(
    write(join(project, 'NEXT_SESSION_PROMPT.md'), 'NOTES', { tokens: 122_000 }),
    say('Written.', { tokens: 122_000 }),
  );
  await type(page, '/model sonnet');
  await press(page, 'Hand off, then switch');
  expect((await model.waitFor('<notes file')).model).toContain('sonnet');
  expect((await journal(sentinel, id, 'question')).map(({ answer }) => answer)).toEqual(['deny', 'allow', 'handoff']);
});

test('a cold resume is answered each way, and a held prompt is never lost', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project();
  const notes = join(project, 'NEXT_SESSION_PROMPT.md');
  model.route = (request) => {
    if (request.kind !== 'main') return undefined;
    const asksForNotes = newestText(request).includes('hand this work over');
    return asksForNotes ? write(notes, 'THE NOTES', { tokens: 150_000 }) : say('OLD-TALK', { tokens: 150_000 });
  };
  await sentinel.set('away', 'off');
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Begin' });
  let page = await sentinel.window(id);
  const timesSent = (text) =>
    model.main().filter((request) => withoutReminders(newestText(request)).includes(text)).length;

  /** Ends the run, and resumes it with a transcript that is two hours old by the client's own reckoning. */
  async function resumeCold({ stop = true } = {}) {
    if (stop) await settled(sentinel, id, 150_000);
    if (stop) await sentinel.output('stop', '--run', id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'exited' });
    const { transcript } = (await sentinel.view(id)).usage.contexts.at(-1);
    const earlier = (_match, time) => `"timestamp":"${new Date(Date.parse(time) - 120 * minute).toISOString()}"`;
    sandbox.write(transcript, readFileSync(transcript, 'utf8').replaceAll(/"timestamp":"(.*?)"/g, earlier));
    await sentinel.value('run.reopen', { runId: id });
    await expect(page.getByText(/sends 150k tokens again, uncached. Claude Code estimates \$\d/)).toBeVisible();
  }

  await resumeCold();
  await press(page, 'Cancel');
  await resumeCold({ stop: false });
  expect(model.main()).toHaveLength(1);
  await press(page, 'Continue');
  await type(page, 'After Continue');
  expect(wholeText(await model.waitFor('After Continue'))).toContain('OLD-TALK');

  await resumeCold();
  await type(page, 'After compacting');
  await expect(page.getByRole('article', { name: 'Send into a lapsed cache?' })).toContainText('After compacting');
  await press(page, 'Compact first');
  expect(wholeText(await model.waitFor('After compacting'))).toMatch(/summary/i);
  expect(await journal(sentinel, id, 'context')).toContainEqual(expect.objectContaining({ source: 'compact' }));

  await resumeCold();
  await press(page, 'Write notes, then start fresh');
  await model.waitFor('<notes file');

  await resumeCold();
  await type(page, 'Survive the crash');
  await expect(page.getByRole('article')).toContainText('Survive the crash');
  await sentinel.kill();
  await sentinel.launch();
  await sentinel.value('run.reopen', { runId: id });
  page = await sentinel.window(id);
  await expect.poll(async () => (await sentinel.view(id)).inbox.items).toHaveLength(2);
  const { items } = (await sentinel.view(id)).inbox;
  expect(items[0].quote.text).toBe('Survive the crash');
  await sentinel.value('inbox.answer', { runId: id, itemId: items[0].id, option: 'send' });
  await press(page, 'Start fresh from the notes');
  expect(wholeText(await model.waitFor('Survive the crash'))).toContain('THE NOTES');
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', handoffs: 2, waiting: 0 });
  expect(['After compacting', 'Survive the crash'].map(timesSent)).toEqual([1, 1]);
});

test('a refresh repeats the conversation, also while an approval waits, and none follows a miss', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const project = sandbox.project();
  let forkReply = say('ok', { tokens: 60_000 });
  model.route = ({ kind }) => (kind === 'fork' ? forkReply : undefined);
  model.reply(say('Ready.', { tokens: 59_000 }), bash('touch approved', { tokens: 60_000 }));
  await sentinel.set('cache.keepWarm', true);
  await sentinel.set('away', 'off');
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Begin' });
  const page = await sentinel.window(id);
  await settled(sentinel, id, 59_000);
  const untilDue = async () => (await sentinel.view(id)).cache.expiresAt - minute - Date.now();

  /** Lets the next refresh fall due, and returns it with the conversation's last request. */
  async function nextRefresh(refreshes) {
    await setClockAhead(sentinel, id, await untilDue());
    await expect.poll(() => sentinel.view(id)).toMatchObject({ keepWarm: { refreshes } });
    const [last, fork] = [model.main(), model.of('fork')].map((requests) =>
      JSON.parse(JSON.stringify(requests.at(-1).body, plainly)),
    );
    expect([fork.model, fork.tools, fork.system]).toEqual([last.model, last.tools, last.system]);
    return [last.messages, fork.messages];
  }

  const [conversation, whileIdle] = await nextRefresh(1);
  expect(whileIdle.slice(0, conversation.length)).toEqual(conversation);

  await setClockAhead(sentinel, id, 0);
  await type(page, 'Touch it');
  await expect.poll(() => sentinel.screen(id)).toContain('Do you want to proceed?');
  // The status line may not run while the dialog is up, so this is the response's own figure.
  await expect.poll(() => sentinel.view(id)).toMatchObject({ usage: { tokens: 60_000 } });
  const [inTurn, whileAsking] = await nextRefresh(2);
  // In mid-turn the client joins the ping to the newest user message.
  const newest = inTurn.findLastIndex(({ role }) => role === 'user');
  expect(whileAsking.slice(0, newest)).toEqual(inTurn.slice(0, newest));
  const { keepWarm, usage } = await sentinel.view(id);
  expect(keepWarm.stopped).toBeUndefined();
  expect(keepWarm.spentUsd).toBeGreaterThan(0);
  expect(readFileSync(usage.contexts[0].transcript, 'utf8')).not.toContain('keeps the prompt cache alive');
  expect(existsSync(join(project, 'approved'))).toBe(false);

  forkReply = say('ok', missed(60_000));
  await setClockAhead(sentinel, id, await untilDue());
  await expect(page.getByText('Keep warm has stopped. A refresh did not read the cache.')).toBeVisible();
  await setClockAhead(sentinel, id, (await untilDue()) + minute / 2);
  expect((await sentinel.view(id)).keepWarm).toEqual({ stopped: 'miss', refreshes: 3, spentUsd: expect.any(Number) });
  expect(model.of('fork')).toHaveLength(3);
});
