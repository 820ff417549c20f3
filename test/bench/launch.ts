import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, findApp } from '../../electron/cli/connection';
import { until } from '../support';
import { alternate, drawn, launchBare, row, standIn, timed, withRig } from './rig';

/** From starting the app to a terminal that shows its program's output. It asks as `sentinel open` does. */
async function launchOurs({ sandbox, sentinel }) {
  let runId;
  const lapse = await timed(async () => {
    await sentinel.launch({ args: ['--background'], env: { SENTINEL_CLAUDE: standIn } });
    await until(() => findApp(sandbox.sentinelHome));
    runId = await connect(sandbox.sentinelHome)('run.open', { folder: sandbox.project() });
    await drawn(await sentinel.window(runId), 'READY');
  });
  await sentinel.output('stop', '--run', runId);
  await until(async () => (await sentinel.status(runId)).state === 'exited');
  await sentinel.quit();
  return { lapse, runId };
}

async function launchTheirs({ sandbox }) {
  let app;
  const lapse = await timed(async () => {
    app = await launchBare(sandbox, [standIn]);
    await drawn(await app.firstWindow(), 'READY');
  });
  await app.close();
  return lapse;
}

async function withPastRuns(rig, count) {
  const { runId } = await launchOurs(rig);
  const folder = (id) => join(rig.sandbox.sentinelHome, 'runs', id);
  for (let index = 1; index < count; index++) {
    const file = join(folder(`past${index}`), 'run.json');
    cpSync(folder(runId), folder(`past${index}`), { recursive: true });
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(runId, `past${index}`));
  }
  return async () => (await launchOurs(rig)).lapse;
}

export const launch = () =>
  withRig((few) =>
    withRig(async (many) => {
      const contenders = [await withPastRuns(few, 100), await withPastRuns(many, 1000), () => launchTheirs(few)];
      await launchTheirs(few);
      const [hundred, thousand, bare] = await alternate(9, contenders);
      return [
        row('Launch to a usable terminal; the bare window', 'ms', hundred, bare, { atMost: 1.5 }),
        row('Launch with 1,000 past runs; with 100', 'ms', thousand, hundred, { atMost: 1.2 }),
      ];
    }),
  );
