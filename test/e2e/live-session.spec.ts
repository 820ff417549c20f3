import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bash, callTool, expect, httpError, newestText, say, test, wholeText, write } from '../support';

const notesPathIn = (request) => /Write handoff notes to (\S+),/.exec(newestText(request))?.[1];

const journal = async (sentinel, runId, kind) =>
  (await sentinel.value('journal.read', { runId, kinds: [kind] })).entries;

for (const route of ['bridge', 'typing']) {
  test(`a goal and a loop outlast two handoffs, by ${route}`, async ({ sentinel, sandbox, model }) => {
    sandbox.write('home/.claude/settings.json', JSON.stringify({ permissions: { allow: ['CronCreate'] } }));
    let context = 1;
    let rounds = 0;
    let wroteNotes = false;
    model.reply(callTool('CronCreate', { cron: '0 3 1 1 *', prompt: 'Check the lamp', recurring: true }));
    model.route = (request) => {
      const isMet = context === 3 && rounds >= 3;
      if (request.kind !== 'main') return say(JSON.stringify({ ok: isMet, reason: 'The lamp is dark' }));
      if (model.pending.length > 0) return undefined;
      const notes = notesPathIn(request);
      if (notes) {
        wroteNotes = true;
        return write(notes, `NOTES-${context}\nSTATUS: continue\n`, { tokens: 300_000 });
      }
      if (wroteNotes) {
        [context, rounds, wroteNotes] = [context + 1, 0, false];
        return say('Notes written.', { tokens: 301_000 });
      }
      rounds += 1;
      return say(`Round ${rounds} of context ${context}.`, { tokens: context < 3 && rounds >= 3 ? 290_000 : 30_000 });
    };

    await sentinel.set('bridge.enabled', route === 'bridge');
    await sentinel.launch();
    const id = await sentinel.open();
    const page = await sentinel.window(id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle' });
    await page.locator('.xterm').click();
    await page.keyboard.insertText('/goal the lamp is lit');
    await expect.poll(() => sentinel.screen(id)).toContain('the lamp is lit');
    await page.keyboard.press('Enter');

    await expect
      .poll(async () => (await sentinel.view(id)).turn.last?.message, { timeout: 60_000 })
      .toBe('Round 3 of context 3.');
    expect(await sentinel.status(id)).toMatchObject({ handoffs: 2, state: 'idle', waiting: 0 });
    const fresh = await model.waitFor('NOTES-2');
    expect(
      fresh.body.messages.some(({ role }) => role === 'assistant'),
      'the goal started no turn before the notes',
    ).toBe(false);
    const doneNotices = async () => (await journal(sentinel, id, 'notice')).filter(({ level }) => level === 'turnDone');
    await expect.poll(doneNotices).toHaveLength(1);
    const { schedules, notices } = await sentinel.view(id);
    expect(schedules.pending).toMatchObject([{ prompt: 'Check the lamp' }]);
    expect(notices.warnings).toEqual([]);
  });
}

test('a run follows its agent into a worktree, through a rescue, a resume and a lost conversation', async ({
  sentinel,
  sandbox,
  model,
}) => {
  const project = sandbox.project('project', { 'web/index.html': 'hello' });
  const worktree = join(project, '.claude/worktrees/lamp');
  sandbox.write('home/.claude/settings.json', JSON.stringify({ permissions: { allow: ['EnterWorktree'] } }));
  let handoffs = 0;
  model.route = (request) => {
    const notes = request.kind === 'main' && notesPathIn(request);
    return notes ? write(notes, `NOTES-${++handoffs}\nSTATUS: continue\n`) : undefined;
  };
  const tooLong = httpError(400, 'invalid_request_error', 'prompt is too long: 1000001 tokens > 1000000 maximum');
  model.reply(bash('ls', { tokens: 60_000 }), bash('cd web', { tokens: 91_000 }), tooLong, say('Rescued.'));
  await sentinel.launch();
  const id = await sentinel.open({ project, prompt: 'Light the lamp' });
  const view = () => sentinel.view(id);
  const endsTurnWith = (message) => expect.poll(async () => (await view()).turn.last?.message).toBe(message);

  await test.step('the client compacts a refused context', async () => {
    await endsTurnWith('Rescued.');
    expect((await journal(sentinel, id, 'context')).map(({ source }) => source)).toEqual(['startup', 'compact']);
    expect((await view()).process.root).toBe(project);
  });

  await test.step('the notes are written after a cd, and in a worktree', async () => {
    model.reply(say('Written.'), callTool('EnterWorktree', { name: 'lamp' }), bash('cd web'), say('Moved.'));
    await sentinel.output('handoff', '--run', id);
    await endsTurnWith('Moved.');
    expect(readFileSync(join(project, 'NEXT_SESSION_PROMPT.md'), 'utf8')).toContain('NOTES-1');
    expect((await view()).process.root).toBe(worktree);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ branch: 'worktree-lamp' });

    model.reply(say('Written.'), say('KEPT-WORDS'));
    await sentinel.output('handoff', '--run', id);
    await endsTurnWith('KEPT-WORDS');
    expect(readFileSync(join(worktree, 'NEXT_SESSION_PROMPT.md'), 'utf8')).toContain('NOTES-2');
    expect(sandbox.git(project, 'status', '--porcelain')).toBe('');
  });

  const restart = async (meanwhile = () => {}) => {
    await sentinel.output('stop', '--run', id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'exited' });
    meanwhile();
    await sentinel.value('run.resume', { runId: id });
  };

  await test.step('a resume finds the conversation after the agent has left the worktree', async () => {
    model.reply(callTool('ExitWorktree', { action: 'keep' }), say('Back.'), say('Resumed.'));
    await sentinel.value('queue.add', { runId: id, text: 'Leave the worktree' });
    await endsTurnWith('Back.');
    expect((await view()).process.root).toBe(project);
    await restart();
    await sentinel.value('queue.add', { runId: id, text: 'Polish the lens' });
    expect(wholeText(await model.waitFor('Polish the lens'))).toContain('KEPT-WORDS');
    await endsTurnWith('Resumed.');
  });

  await test.step('a conversation that is gone is said to be so', async () => {
    const { transcript } = (await view()).usage.contexts.at(-1);
    expect(existsSync(transcript)).toBe(true);
    await restart(() => rmSync(transcript));
    const takeover = newestText(await model.waitFor('could not be found'));
    for (const words of ['Light the lamp', 'Polish the lens', 'NOTES-2']) expect(takeover).toContain(words);
    expect(JSON.stringify((await view()).notices.warnings)).toContain('could not be found');
  });
});

test("a subscriber's menu at a usage limit does not keep the run from going on", async ({
  sentinel,
  sandbox,
  model,
}) => {
  delete sandbox.env.ANTHROPIC_API_KEY;
  Object.assign(sandbox.env, { CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-dummy', CLAUDE_CODE_SUBSCRIPTION_TYPE: 'max' });
  const weeklyLimit = httpError(429, 'rate_limit_error', 'limit', {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(Math.floor(Date.now() / 1000) + 200_000),
    'anthropic-ratelimit-unified-representative-claim': 'seven_day',
    'anthropic-ratelimit-unified-overage-status': 'rejected',
  });
  model.reply(weeklyLimit);
  await sentinel.launch();
  const id = await sentinel.open({ prompt: 'Light the lamp' });
  await sentinel.window(id);
  await expect.poll(() => sentinel.screen(id)).toContain('Stop and wait for limit to reset');
  await sentinel.value('limit.retry', { runId: id });
  await model.waitFor('time to try again');
});
