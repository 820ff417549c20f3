import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { reviewOf } from '@core/app/tasks/board';
import { packageRoot } from '../../scripts/lib/process.mjs';
import { flaggedTask, hasEntry, hasFinished, haveTasksRested, openItem } from './moments';
import { answerEverything } from './owner';

/** For the terminal to redraw at its new size, and for meters to come to rest. */
const settlingMs = 2000;

const inDocs = (name) => join(packageRoot, 'docs', 'images', `${name}.png`);

async function pose(stage, { section, run, query, panel, size = [1280, 800], theme = 'dark' }) {
  await stage.call('settings.set', { key: 'ui.theme', value: theme });
  await (section ? stage.showInHome(section, run, query) : stage.show('session', run, panel && `panel:${panel}`));
  const page = await stage.sentinel.page(section ? `#/home/${section}` : `#/session/${run.id}`);
  const native = await stage.sentinel.app.browserWindow(page);
  await native.evaluate((opened, [width, height]) => opened.setContentSize(width, height), size);
  await page.getByRole('button').first().waitFor();
  await page.mouse.move(0, 0);
  await sleep(settlingMs);
  return page;
}

const save = (page, path, clip) => page.screenshot({ path, clip, scale: 'css' });

/** The session after its handoff, still at work. */
export async function photographHero(stage, path) {
  const { ledger } = stage.runs;
  const hero = { run: ledger, panel: 'overview' };
  await pose(stage, hero);
  await stage.when(() => hasFinished(ledger, 3));
  await ledger.actor.pausedFor(async () => save(await pose(stage, hero), path));
}

/** Rewrites the pictures in the docs. */
export async function illustrate(stage) {
  const { ledger, trailmap } = stage.runs;
  const session = { run: ledger };
  const take = async (name, view) => save(await pose(stage, view), inDocs(name));

  async function photographLoad() {
    await stage.when(() => openItem(trailmap, 'decision'));
    await stage.when(() => hasEntry(ledger, { kind: 'handoff' }));
    await sleep(settlingMs);
    const page = await pose(stage, { section: 'inbox' });
    await save(page, inDocs('home'));
    const gauge = page.getByRole('region', { name: 'Machine load' });
    await gauge.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const { x, y, width, height } = await gauge.boundingBox();
    await save(page, inDocs('load'), { x: x - 8, y: y - 8, width: width + 16, height: height + 16 });
  }

  async function photographHistory() {
    const page = await pose(stage, { section: 'history' });
    await page.getByText('7 days').click();
    await sleep(settlingMs);
    await save(page, inDocs('history'));
  }

  await Promise.all([photographHero(stage, inDocs('session')), photographLoad()]);
  await stage.when(() => openItem(ledger, 'approval'));
  await take('approval', { ...session, panel: 'guardrails' });
  await stage.when(() => haveTasksRested(stage));
  await take('tasks', { section: 'tasks' });
  const { runId, query } = reviewOf(flaggedTask(stage));
  await take('review', { section: 'review', run: { id: runId }, query: { ...query, path: 'test/hours.test.js' } });
  await take('report', { section: 'report' });
  await take('run', { section: 'run', run: ledger, theme: 'light' });
  await answerEverything(stage);
  await take('context', { ...session, panel: 'context' });
  await photographHistory();
  await take('activity', { ...session, panel: 'activity', theme: 'light' });
}
