import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BareClient, callTool, newestText, until } from '../support';
import { bareSupervisor } from './bare/supervisor';
import { alternate, row, standInRun, withRig } from './rig';

const callsInTurn = 20;
const toolEvents = ['PreToolUse', 'PostToolUse', 'PostToolBatch'];

/** Gives a function that runs a turn of quick calls, and returns the time from each reply to the next request. */
function turnTimer(model, project, prompt) {
  let lapses;
  let repliedAt;
  model.project(project).route = (request) => {
    if (request.kind !== 'main' || !lapses) return undefined;
    if (!newestText(request).includes('BURST')) lapses.push(performance.now() - repliedAt);
    repliedAt = performance.now();
    return lapses.length < callsInTurn ? callTool('Read', { file_path: join(project, 'README.md') }) : 'Done.';
  };
  return async () => {
    lapses = [];
    await prompt('BURST');
    await until(() => lapses.length === callsInTurn);
    await sleep(500);
    return lapses;
  };
}

export const toolCall = () =>
  withRig(async ({ model, sandbox, sentinel }) => {
    for (const name of ['unhooked', 'one-hook', 'hooked', 'ours', 'no-bridge', 'noisy']) sandbox.project(name);
    async function bareTimer(name, events) {
      const project = sandbox.project(name);
      const bare = await bareSupervisor(sandbox, name, events);
      await new BareClient(sandbox, { project, args: bare.args }).waitFor('❯');
      return turnTimer(model, project, (prompt) => bare.order({ prompt: `${prompt}\nWorking directory: ${project}` }));
    }
    const baselines = [
      await bareTimer('unhooked', []),
      await bareTimer('one-hook', ['PreToolUse']),
      await bareTimer('hooked', toolEvents),
    ];
    async function ourTimer(name) {
      const project = sandbox.project(name);
      const id = await sentinel.open({ project });
      await until(async () => (await sentinel.status(id)).state === 'idle');
      await (await sentinel.window(id)).close();
      return turnTimer(model, project, (prompt) => sentinel.output('queue', prompt, '--run', id));
    }
    await sentinel.output('config', '--project', sandbox.project('no-bridge'), 'set', 'bridge.enabled', 'off');
    await sentinel.launch({ args: ['--background'] });
    const contenders = [...baselines, await ourTimer('ours'), await ourTimer('no-bridge')];

    await alternate(1, contenders);
    const [none, oneHook, hooked, ours, bridgeless] = await alternate(8, contenders);
    const { page } = await standInRun(sentinel, sandbox.project('noisy'));
    await page.keyboard.type("yes 'a line of output from a very busy terminal'\n");
    const [noneFlooded, , hookedFlooded, oursFlooded] = await alternate(4, contenders.slice(0, -1));
    return [
      row('Time added to a tool call; one empty HTTP hook', 'ms', ours - none, oneHook - none, { atMost: 2 }),
      row('The same with the bridge off; empty HTTP hooks on three events', 'ms', bridgeless - none, hooked - none, {
        atMost: 1.25,
      }),
      row(
        'With the bridge while a terminal floods; three empty hooks under that flood',
        'ms',
        oursFlooded - noneFlooded,
        hookedFlooded - noneFlooded,
        { atMost: 2 },
      ),
      row('A whole tool call with an instant model; three empty hooks', 'ms', ours, hooked),
    ];
  });
