import { setTimeout as sleep } from 'node:timers/promises';
import { alternate, drawn, launchBare, row, standIn, standInRun, timed, withRig } from './rig';

const megabytes = 50;
const line =
  '\x1b[32m✓\x1b[0m src/lighthouse/lamp.test.ts > the lamp turns once in every twelve seconds \x1b[2m14ms\x1b[0m\n';

let floods = 0;

async function rate(page, file) {
  await page.bringToFront();
  await page.keyboard.type(`cat ${file}; echo END''-${++floods}`);
  const lapse = await timed(() => page.keyboard.press('Enter').then(() => drawn(page, `END-${floods}`)));
  await sleep(1000);
  return megabytes / (lapse / 1000);
}

/** From each key's event to the change on the screen, by the page's own clock. */
export async function echoes(page) {
  await page.bringToFront();
  const lapses = [];
  for (let key = 0; key < 15; key++) {
    await page.evaluate(`void (window.echo = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
      const rows = document.querySelector('.xterm-rows');
      const before = rows.textContent.trim();
      const observer = new MutationObserver(() => {
        if (rows.textContent.trim() === before) return;
        observer.disconnect();
        resolve(performance.now() - timeStamp);
      });
      observer.observe(rows, { childList: true, subtree: true, characterData: true });
    }, { capture: true, once: true })))`);
    await page.keyboard.press('a');
    lapses.push(await page.evaluate('window.echo'));
    // Not a multiple of a frame, so that keys fall at all points of one.
    await sleep(67);
  }
  await page.keyboard.press('Control+u');
  return lapses;
}

export const terminal = () =>
  withRig(async ({ sandbox, sentinel }) => {
    const file = sandbox.write('flood.txt', line.repeat((megabytes * 1e6) / Buffer.byteLength(line)));
    await sentinel.launch({ args: ['--background'] });
    const { page: ours, hook } = await standInRun(sentinel, sandbox.project());
    await hook('SessionStart', { source: 'startup', transcript_path: '' });
    const bare = await launchBare(sandbox, [standIn]);
    const theirs = await bare.firstWindow();
    await drawn(theirs, 'READY');
    await sleep(3000);

    const echo = await alternate(6, [() => echoes(ours), () => echoes(theirs)]);
    const rates = await alternate(5, [() => rate(ours, file), () => rate(theirs, file)]);
    await bare.close();
    return [
      row('50 MB of output; bare xterm.js and node-pty', 'MB/s', ...rates, { atLeast: 0.9 }),
      row('Key to echo; the same', 'ms', ...echo, { atMost: 1.2 }),
    ];
  });
