import { join } from 'node:path';
import { bash, expect, newestText, say, test, wholeText } from '../support';
import { sessionOf, setting } from './session-window';

test('/cr runs commands with no model turn, and stands by beside the mod', async ({ sentinel, sandbox, model }) => {
  const project = sandbox.project('modded');
  await sentinel.launch();
  const id = await sentinel.open();
  const { panel, idle, shows, type, bridged } = await sessionOf(sentinel, id);
  await idle();
  await bridged();

  for (const command of ['/cr', '/control-room']) {
    await type(`${command} `);
    await panel.getByRole('button', { name: 'Close the Control Room' }).click();
  }
  await type('/cr status');
  await shows(new RegExp(`ID NAME BRANCH STATE .* ${id} \\S+ main idle`));
  await type('/cr autopilot 60%');
  await shows('Its threshold is 60%');
  expect((await sentinel.view(id)).summary.handoffPercent).toBeCloseTo(60);
  await type('/cr reset');
  await shows('add the word "confirm"');
  await setting(sentinel, 'autopilot.threshold').toBe('60%');
  await type('/cr reset confirm');
  await setting(sentinel, 'autopilot.threshold').toBe('70%');
  expect(model.requests).toEqual([]);

  await type(`/cr queue don't touch "main"`);
  await shows(/Queued as \w+/);
  expect(wholeText(await model.waitFor(`don't touch "main"`))).not.toMatch(/Its threshold is|Queued as/);
  await idle();
  expect(model.main()).toHaveLength(1);
  await type('/cr handoff');
  await model.waitFor('time to hand this work over');

  await test.step('beside the mod', async () => {
    sandbox.write('mod/.claude-plugin/plugin.json', JSON.stringify({ name: 'project-sentinel', version: '1.0.0' }));
    sandbox.write('mod/hooks/hooks.json', JSON.stringify({ modules: ['./register.js'] }));
    sandbox.write(
      'mod/hooks/register.js',
      `export function register(on) {
        on('session.start', async ($, event, next) => {
          await $.command.register({ name: 'cr', description: 'A stand-in' });
          return next(event);
        });
        on('command.run', { command: 'cr' }, async () => ({ text: 'The stand-in answers.' }));
      }`,
    );
    const script = model.project(project);
    await sentinel.set('autopilot.threshold', '100k');
    const modded = await sentinel.open({ project, args: ['--plugin-dir', join(sandbox.dir, 'mod')] });
    const session = await sessionOf(sentinel, modded);
    await expect(session.page.getByText(/project-sentinel mod is loaded/)).toHaveCount(1);
    await session.type('/cr status');
    await session.shows('The stand-in answers.');

    script.reply(bash('git reset --hard', { tokens: 200_000 }), say('Past the threshold.', { tokens: 210_000 }));
    await session.type('Fill the context');
    await session.shows('Past the threshold.');
    await session.idle();
    expect(script.main().map(newestText)).toEqual([
      expect.stringContaining('Fill the context'),
      expect.stringContaining('I blocked this call'),
    ]);
    await session.page.getByRole('button', { name: 'Control Room' }).click();
    await session.open('Context');
    await expect(session.panel).toContainText(/Standing by\..*This run uses Off/);
    const { entries } = await sentinel.value('journal.read', { runId: modded, kinds: ['notice'] });
    expect(entries.filter(({ text }) => JSON.stringify(text).includes('stands by'))).toHaveLength(1);
  });
});
