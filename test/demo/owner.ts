// What the runs' owner would do.
import assert from 'node:assert/strict';
import { hasEntry, hasFinished, haveTasksRested, isAtRest, openItem } from './moments';
import { handbook as handbookProject } from './projects/handbook';
import { ledger as ledgerProject } from './projects/ledger';

/** Leaves work, budgets and wake-ups, and is back in time to be asked about the push. */
export async function walkAway(stage) {
  const { call } = stage;
  const { ledger, trailmap, handbook } = stage.runs;
  await call('queue.add', { runId: ledger.id, itemId: 'push', text: ledgerProject.mission, when: 'turn' });
  await call('budget.set', { runId: ledger.id, values: { usd: '10' } });
  await call('budget.set', { runId: trailmap.id, values: { usd: '2' } });
  for (const { afterMs, message } of handbookProject.wakeUps)
    await call('watcher.add', { runId: handbook.id, at: Date.now() + afterMs, message, wake: 'warm' });
  void stage
    .when(() => hasFinished(ledger, 3) || hasEntry(ledger, { kind: 'mission' }))
    .then(() => call('settings.set', { key: 'away', value: 'off' }))
    .catch(() => {});
}

/** With nobody watching: allows the push, makes the decision, and sees both through. */
export async function answerEverything(stage) {
  const { ledger, trailmap, handbook } = stage.runs;
  async function answer(run, kind, option) {
    await stage.when(() => openItem(run, kind));
    await stage.sentinel.value('inbox.answer', { runId: run.id, itemId: openItem(run, kind).id, option });
  }
  await Promise.all([answer(ledger, 'approval', 'allow'), answer(trailmap, 'decision', '1')]);
  await stage.when(
    () =>
      hasEntry(ledger, { kind: 'tool', summary: 'git push origin main' }) &&
      hasFinished(trailmap, 4) &&
      hasEntry(handbook, { kind: 'wake' }) &&
      [ledger, trailmap, handbook].every(isAtRest),
  );
  if (ledger.view.summary.handoffs === 0) throw new Error('The handoff did not happen.');
}

/** With nobody watching: merges the tasks that passed with no flag. */
export async function mergeTasks(stage) {
  await stage.when(() => haveTasksRested(stage));
  const results = stage.tasks.map(({ state, flags }) => [state, ...flags].join(' '));
  assert.deepEqual(results.slice(0, 3), ['ready', 'ready test-skipped', 'ready']);
  assert.match(results[3], /^blocked/);
  for (const { id, title } of stage.tasks.filter(({ state, flags }) => state === 'ready' && flags.length === 0)) {
    await stage.call('task.merge', { id });
    console.log(`Merged: ${title}`);
  }
}
