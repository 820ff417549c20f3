import { join } from 'node:path';
import { until } from '../support';
import { alternate, row, timed, withRig } from './rig';

const linesInFile = 50;
const source = (file, word) =>
  Array.from(
    { length: linesInFile },
    (_line, line) => `export const ${word}${line} = item(${file}, '${word}');\n`,
  ).join('');
const sources = (count, word) =>
  Array.from({ length: count }, (_file, file) => [`src/part${file % 20}/file${file}.ts`, source(file, word)]);

/** A run in which every line of so many files was replaced: 100 changed lines in each. */
async function runWith({ sandbox, sentinel }, count) {
  const project = sandbox.project(`files${count}`, Object.fromEntries(sources(count, 'before')));
  const runId = await sentinel.open({ project, prompt: 'Begin' });
  const view = () => sentinel.view(runId);
  await until(async () => (await view()).workspace.latest && (await view()).summary.state === 'idle');
  for (const [path, text] of sources(count, 'after')) sandbox.write(join(project, path), text);
  await sentinel.output('queue', 'Go on', '--run', runId);
  await until(async () => (await view()).workspace.changedFiles === count);
  await sentinel.output('stop', '--run', runId);
  await until(async () => (await view()).summary.state === 'exited');
  return runId;
}

/** From the route to a frame with the tree and the first diff, coloured. */
async function paint(page, runId, { isFirst }) {
  await page.evaluate(() => (location.hash = '/home/inbox'));
  if (isFirst) await page.reload();
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();
  return timed(() =>
    page.evaluate(async (id) => {
      location.hash = `/home/review/${id}`;
      for (let colours = 0; colours < 2; await new Promise(requestAnimationFrame)) {
        const diff = document.querySelector('diffs-container')?.shadowRoot;
        const tokens = [...(diff?.querySelectorAll('[data-line] span[style]') ?? [])];
        colours = new Set(tokens.map((token) => token.getAttribute('style'))).size;
      }
    }, runId),
  );
}

export const review = () =>
  withRig(async (rig) => {
    const { sentinel } = rig;
    await sentinel.launch();
    const runs = [await runWith(rig, 500), await runWith(rig, 5)];
    await sentinel.value('window.show', { name: 'home' });
    const page = await sentinel.page('#/home');
    const measure = (isFirst) =>
      alternate(
        7,
        runs.map((runId) => () => paint(page, runId, { isFirst })),
      );
    return [
      row('Opening a review of 500 files and 50,000 changed lines; of 5 files', 'ms', ...(await measure(true)), {
        atMost: 2,
      }),
      row('The same once the library has loaded', 'ms', ...(await measure(false)), { atMost: 2 }),
    ];
  });
