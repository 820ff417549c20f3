import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BareClient, newestText, until, write } from '../support';
import { bareSupervisor } from './bare/supervisor';
import { alternate, closeWindows, row, withRig } from './rig';

/** Scripts a project's handoffs, and gives a function that times one: from the last reply to the fresh request. */
function handoffTimer(model, project, begin) {
  let stoppedAt;
  let lapse;
  model.project(project).route = (request) => {
    const newest = newestText(request);
    if (request.kind !== 'main') return undefined;
    if (newest.includes('Write handoff notes'))
      return write(join(project, 'NEXT_SESSION_PROMPT.md'), `Next: step ${request.at}`);
    if (newest.includes('<notes')) lapse = performance.now() - stoppedAt;
    else stoppedAt = performance.now();
    return newest.includes('<notes') ? 'Going on.' : 'Notes written.';
  };
  return async () => {
    lapse = undefined;
    await begin();
    await until(() => lapse);
    await sleep(700);
    return lapse;
  };
}

export const handoff = () =>
  withRig(async ({ model, sandbox, sentinel }) => {
    const [ours, theirs] = [sandbox.project('ours'), sandbox.project('theirs')];
    // A mod's prompt comes without the folder's name, by which the scripted model tells the two apart.
    const where = `Working directory: ${theirs}\n`;
    const bare = await bareSupervisor(sandbox, 'bare', ['Stop', 'SessionStart'], (hook) => {
      if (hook.last_assistant_message === 'Notes written.') bare.order({});
      if (hook.source === 'clear') bare.order({ prompt: `${where}<notes>Next: a step</notes>` });
    });
    await new BareClient(sandbox, { project: theirs, args: bare.args }).waitFor('❯');
    await sentinel.launch({ args: ['--background'] });
    const id = await sentinel.open({ project: ours, prompt: 'Begin' });
    await until(async () => (await sentinel.status(id)).costUsd);

    const timeOurs = handoffTimer(model, ours, () => sentinel.output('handoff', '--run', id));
    const timeTheirs = handoffTimer(model, theirs, () => bare.order({ prompt: `${where}Write handoff notes` }));
    const watched = await alternate(15, [timeOurs, timeTheirs]);
    await closeWindows(sentinel.app);
    const unwatched = await alternate(15, [timeOurs, timeTheirs]);
    return [
      row('Stop to the fresh request, no window; bare bridge', 'ms', ...unwatched, { atMost: 1.25 }),
      row('The same with its window open; bare bridge, no window', 'ms', ...watched, { atMost: 1.5 }),
    ];
  });
