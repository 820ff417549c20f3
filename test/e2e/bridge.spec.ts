import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { english } from '@core/phrase';
import { bash, expect, say, test } from '../support';
import { sessionOf } from './session-window';

const args = ['--allowedTools', 'Bash'];

async function calls(sentinel, runId) {
  const { entries } = await sentinel.value('journal.read', { runId, kinds: ['tool'] });
  return entries.map(({ summary, outcome }) => `${summary}: ${outcome}`);
}

test("the bridge passes hooks on beside the user's, and a run that loses it goes on", async ({
  sentinel,
  sandbox,
  model,
}) => {
  const mark = (event) => [event, [{ hooks: [{ type: 'command', command: `touch ${join(sandbox.dir, event)}` }] }]];
  const events = ['SessionStart', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop'];
  const settings = JSON.stringify({ hooks: Object.fromEntries(events.map(mark)) });
  const both = { tools: [...bash('echo one').tools, ...bash('exit 3').tools] };
  model.reply(both, say('Done.', { tokens: 42_000 }));
  await sentinel.launch();
  const id = await sentinel.open({ prompt: 'Begin', args: [...args, '--settings', settings] });
  const { page, idle, shows, type } = await sessionOf(sentinel, id);
  await expect.poll(() => sentinel.view(id)).toMatchObject({ summary: { state: 'idle' }, usage: { tokens: 42_000 } });
  expect(await calls(sentinel, id)).toEqual(['echo one: ok', 'exit 3: failed']);
  await expect.poll(() => events.filter((event) => existsSync(join(sandbox.dir, event)))).toEqual(events);

  await test.step('Esc ends a turn that is held after its calls', async () => {
    model.reply(bash('echo dear', { usage: { output_tokens: 100_000 } }));
    await sentinel.output('budget', '--usd', '1', '--action', 'ask', '--run', id);
    await sentinel.output('queue', 'Spend it', '--run', id);
    await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'needs-you' });
    await page.locator('.xterm textarea').press('Escape');
    await expect.poll(async () => (await sentinel.view(id)).turn.last.how).toBe('interrupted');
    await expect.poll(() => sentinel.value('run.trace', { runId: id })).toContain('gate.abandon');
    await sentinel.output('budget', '--usd', '100', '--run', id);
  });

  await test.step('without its mod, the client is started again with hooks of its own', async () => {
    await idle();
    const { launchId } = (await sentinel.view(id)).process;
    const mod = join(sandbox.sentinelHome, 'runs', id, launchId, 'bridge/hooks/register.js');
    writeFileSync(
      mod,
      `export const register = (on) => on('session.start', ($, event, next) => ($.ui.log('Gutted'), next(event)));`,
    );
    await shows('Gutted');
    model.reply(bash('echo unseen'), 'Done.', bash('echo seen'), 'Done again.');
    await type('Go on');
    await expect.poll(() => calls(sentinel, id), { timeout: 60_000 }).toContain('echo seen: ok');
    await idle();
    expect(JSON.stringify(model.main().at(-1).body)).toContain('Begin');
  });
});

test('a client that loads no mods is supervised all the same', async ({ sentinel, sandbox, model }) => {
  sandbox.write('home/.claude/settings.json', JSON.stringify({ enabledPlugins: { 'sentinel@inline': false } }));
  model.reply(bash('echo one'), 'Done.');
  await sentinel.launch();
  const id = await sentinel.open({ prompt: 'Begin', args });
  await expect.poll(() => calls(sentinel, id)).toEqual(['echo one: ok']);
  await expect.poll(async () => (await sentinel.view(id)).turn.last?.how).toBe('done');
  const { notices } = await sentinel.view(id);
  expect(notices.warnings.map(({ text }) => english(text))).toEqual([expect.stringContaining("Sentinel's mod")]);
  expect(model.main()).toHaveLength(2);
  expect(JSON.stringify(model.main()[0].body.tools)).toContain('mcp__sentinel__');
});
