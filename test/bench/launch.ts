import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, findApp, startFlags } from '../../electron/cli/connection';
import { pinnedClaude, until } from '../support';
import { alternate, drawn, launchBare, row, standIn, timed, withRig } from './rig';

const programs = {
  instant: { command: standIn, sign: 'READY' },
  claude: { command: pinnedClaude, sign: '❯' },
};

/** From starting the app to a terminal that shows its prompt. It starts it, and asks, as `sentinel open` does. */
async function launchOurs({ sandbox, sentinel }, { command, sign } = programs.instant) {
  let runId;
  const lapse = await timed(async () => {
    const launched = sentinel.launch({
      args: startFlags('run.open'),
      env: { SENTINEL_CLAUDE: command },
    });
    await until(() => findApp(sandbox.sentinelHome));
    runId = await connect(sandbox.sentinelHome)('run.open', { folder: sandbox.project() });
    await launched;
    await drawn(await sentinel.window(runId), sign);
  });
  await sentinel.output('stop', '--run', runId);
  await until(async () => (await sentinel.status(runId)).state === 'exited');
  await sentinel.quit();
  return { lapse, runId };
}

async function launchTheirs({ sandbox }, { command, sign } = programs.instant) {
  let app;
  const lapse = await timed(async () => {
    app = await launchBare(sandbox, [command]);
    await drawn(await app.firstWindow(), sign);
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
      const withClient = await alternate(9, [
        async () => (await launchOurs(few, programs.claude)).lapse,
        () => launchTheirs(few, programs.claude),
      ]);
      return [
        row("Launch to Claude Code's prompt; the bare window", 'ms', ...withClient, { atMost: 1.3 }),
        row('The same with a program that starts at once', 'ms', hundred, bare),
        row('Launch with 1,000 past runs; with 100', 'ms', thousand, hundred, { atMost: 1.2 }),
      ];
    }),
  );
