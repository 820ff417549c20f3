import { setTimeout as sleep } from 'node:timers/promises';
import { pinnedClaude, until } from '../support';
import { cpuPercent, pssMegabytes } from './processes';
import { closeWindows, drawn, launchBare, row, withRig } from './rig';

const runs = 6;
const settleMs = 20_000;
const idleSeconds = 30;

async function measure(app) {
  await sleep(settleMs);
  const open = pssMegabytes(app);
  await closeWindows(app);
  await sleep(settleMs);
  return { open, closed: pssMegabytes(app), cpu: await cpuPercent(app, idleSeconds) };
}

const framesDrawn = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('canvas')].reduce((sum, canvas) => sum + Number(canvas.dataset.frames ?? 0), 0),
  );

// One app at a time: two would share the runtime's pages, and each would be charged half.
const measureBare = () =>
  withRig(async ({ sandbox }) => {
    const app = await launchBare(sandbox, [pinnedClaude, 'Say hello', '--permission-mode', 'manual'], runs);
    await until(() => app.windows().length === runs);
    for (const page of app.windows()) await drawn(page, 'Say hello');
    return measure(app);
  });

const measureOurs = () =>
  withRig(async ({ sandbox, sentinel }) => {
    const projects = Array.from({ length: runs }, (_, index) => sandbox.project(`project-${index}`));
    const app = await sentinel.launch({ args: ['--background'] });
    const ids = [];
    for (const project of projects) ids.push(await sentinel.open({ project, prompt: 'Say hello' }));
    await until(async () => (await sentinel.runs()).every(({ costUsd }) => costUsd));
    const figures = await measure(app);

    await sentinel.output('resume', ids[0]);
    const page = await sentinel.window(ids[0]);
    await until(() => framesDrawn(page));
    await sleep(settleMs);
    const cpuWithWindow = await cpuPercent(app, idleSeconds);

    // Playwright makes a page believe that it is always in view.
    await (await page.context().newCDPSession(page)).send('Emulation.setFocusEmulationEnabled', { enabled: false });
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().forEach((window) => window.hide()));
    await sleep(1000);
    const before = await framesDrawn(page);
    await sentinel.output('queue', 'Say it again', '--run', ids[0]);
    await sleep(15_000);
    return { ...figures, cpuWithWindow, hiddenFrames: (await framesDrawn(page)) - before };
  });

export async function footprint() {
  const [bare, ours] = [await measureBare(), await measureOurs()];
  return [
    row('Memory with six windows; six bare terminals', 'MB', ours.open, bare.open, { atMost: 1.3 }),
    row('Memory with them closed; the same', 'MB', ours.closed, bare.closed, { atMost: 1.3 }),
    row('CPU with six idle runs and no window; the same', '%', ours.cpu, bare.cpu, { under: 1 }),
    row('CPU with one window open on an idle run', '%', ours.cpuWithWindow, undefined, { under: 2 }),
    row('Frames drawn while hidden', 'frames', ours.hiddenFrames, undefined, { under: 1 }),
  ];
}
