import { setTimeout as sleep } from 'node:timers/promises';
import { pinnedClaude, until } from '../support';
import { pssMegabytes } from './processes';
import { closeWindows, drawn, launchBare, row, withRig } from './rig';

const runs = 6;
const settleMs = 20_000;

export const sixProjects = (sandbox) => Array.from({ length: runs }, (_, index) => sandbox.project(`project-${index}`));

/** The ceilings are out of reach, since the companion of an idle run rests on a busy machine, and then costs nothing. */
export async function openIdleRuns({ sandbox, sentinel }, projects = sixProjects(sandbox)) {
  const settings = { 'load.level': 'custom', 'load.cpu': 100, 'load.memory': 100 };
  for (const [key, value] of Object.entries(settings)) await sentinel.set(key, value);
  const ids = [];
  for (const project of projects) ids.push(await sentinel.open({ project, prompt: 'Say hello' }));
  const isAnswered = ({ state, costUsd }) => state === 'idle' && costUsd;
  await until(async () => (await sentinel.runs()).every(isAnswered), 'idle runs', 180_000);
  return ids;
}

async function measure(app) {
  await sleep(settleMs);
  const open = pssMegabytes(app);
  await closeWindows(app);
  await sleep(settleMs);
  return { open, closed: pssMegabytes(app) };
}

// One app at a time: two would share the runtime's pages, and each would be charged half.
const measureBare = () =>
  withRig(async ({ sandbox }) => {
    const app = await launchBare(sandbox, [pinnedClaude, 'Say hello', '--permission-mode', 'manual'], runs);
    await until(() => app.windows().length === runs);
    for (const page of app.windows()) await drawn(page, 'Say hello');
    return measure(app);
  });

const measureOurs = () =>
  withRig(async (rig) => {
    const app = await rig.sentinel.launch({ args: ['--background'] });
    await openIdleRuns(rig);
    return measure(app);
  });

export async function footprint() {
  const [bare, ours] = [await measureBare(), await measureOurs()];
  return [
    row('Memory with six windows; six bare terminals', 'MB', ours.open, bare.open, { atMost: 1.3 }),
    row('Memory with them closed; the same', 'MB', ours.closed, bare.closed, { atMost: 1.3 }),
  ];
}
