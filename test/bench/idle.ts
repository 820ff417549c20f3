import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { findApp } from '../../electron/cli/connection';
import { launchCommand } from '../../scripts/lib/electron.mjs';
import { until } from '../support';
import { openIdleRuns, sixProjects } from './footprint';
import { cpuPercent } from './processes';
import { closeWindows, row, withRig } from './rig';

const settleMs = 15_000;
const idleSeconds = 30;
const hiddenMs = 15_000;

const remoteControl = `process.on('message', async (code) => process.send({ value: await eval(code)(require('electron')) }));`;

/** Without Playwright, under which a page believes that it is always in view. */
async function launchUnwatched(sandbox) {
  const [executable, ...args] = launchCommand();
  const script = sandbox.write('remote-control.cjs', remoteControl);
  const child = spawn(executable, ['--require', script, ...args, '--background'], {
    cwd: sandbox.dir,
    env: sandbox.env,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  await until(() => findApp(sandbox.sentinelHome));
  async function evaluate(work) {
    child.send(String(work));
    const [{ value }] = await once(child, 'message');
    return value;
  }
  return { process: () => child, evaluate };
}

const onlyWindow = 'BrowserWindow.getAllWindows()[0]';

export const idle = () =>
  withRig(async (rig) => {
    const { sandbox, sentinel } = rig;
    const app = await launchUnwatched(sandbox);
    const toWindow = (code) => app.evaluate(`({ BrowserWindow }) => ${onlyWindow}?.${code}`);
    const inPage = (code) => toWindow(`webContents.executeJavaScript(${JSON.stringify(code)})`);
    const frames = () => inPage(`[...document.querySelectorAll('[data-frames]')].map((one) => +one.dataset.frames)`);
    const framesInAll = async () => (await frames()).reduce((sum, count) => sum + count, 0);
    const untilDrawing = (canvases) => until(async () => (await frames())?.filter(Boolean).length >= canvases);
    const settledCpu = () => sleep(settleMs).then(() => cpuPercent(app, idleSeconds));

    const [first, ...others] = sixProjects(sandbox);
    const [id] = await openIdleRuns(rig, [first]);
    const [withOneRun] = await Promise.all([settledCpu(), untilDrawing(1)]);

    await openIdleRuns(rig, others);
    await closeWindows(app);
    const withNoWindow = await settledCpu();

    await sentinel.output('resume', id);
    await untilDrawing(1);
    const withWindow = await settledCpu();

    await inPage(`document.querySelector('[data-figure="Machine load"]').click()`);
    await untilDrawing(3);
    const withGauge = await settledCpu();

    await toWindow('hide()');
    await until(() => inPage('document.hidden'));
    const before = await framesInAll();
    await sentinel.output('queue', 'Say it again', '--run', id);
    await sleep(hiddenMs);
    const whileHidden = (await framesInAll()) - before;

    await closeWindows(app);
    await sentinel.set('ui.companion', 'desktop');
    await untilDrawing(1);
    const withPet = await settledCpu();

    return [
      row('CPU with one idle run and its window, from 15 s after its turn', '%', withOneRun, undefined, { under: 1 }),
      row('CPU with six idle runs and no window', '%', withNoWindow, undefined, { under: 1 }),
      row('CPU with a window open on one of them', '%', withWindow, undefined, { under: 1 }),
      row('CPU with the load gauge open in that window', '%', withGauge, undefined, { under: 2 }),
      row('CPU with only the desktop companion', '%', withPet, undefined, { under: 2 }),
      row('Frames drawn while hidden', 'frames', whileHidden, undefined, { under: 1 }),
    ];
  });
