import { foldReport } from '@core/app/report/fold';
import { reportAsMarkdown } from '@core/app/report/markdown';
import { flatten } from '@core/app/report/spans';
import { hour, minute } from '@core/format';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setAway } from '../features/guard/support';
import { working } from '../nights/support';

const recordOf = (bench, more = {}) => ({
  run: { ...bench.run, summary: bench.summary },
  entries: bench.effectsOf('journal.append').map(({ entry }) => entry),
  commits: [],
  isOpen: true,
  ...more,
});

const reportOf = (bench, records = [recordOf(bench)]) =>
  foldReport(records, { since: bench.run.createdAt, until: bench.now, isUnreviewed: true });

test('time is split into work, waiting and parking, open stretches included', () => {
  const bench = working();
  bench.wait(10 * minute);
  const push = bench.call('Bash', { command: 'git push' });
  bench.wait(hour);
  bench.answer('allow');
  bench.finish(push);
  bench.wait(5 * minute);
  bench.dispatch({ type: 'watcher.add', at: bench.now + 9 * hour, message: '', wake: 'warm' });
  bench.stop('I ran 500 tests and made 12 commits.');
  bench.wait(2 * hour);
  const [{ figures, spans }] = reportOf(bench).runs;
  expect(spans.map(({ kind }) => kind)).toEqual(['working', 'you', 'working', 'watcher']);
  expect(figures).toMatchObject({ workedMs: 15 * minute, waitedMs: hour, checksPassed: 0, commits: 0, costUsd: null });
});

test('the hours after a crash are not work, and the run needs the user', () => {
  const bench = working();
  bench.wait(minute);
  bench.shell('npm test');
  bench.now += 8 * hour;
  bench.crash();
  expect(reportOf(bench)).toMatchObject({ totals: { workedMs: minute, checksPassed: 1 }, needs: [{ runId: 'run1' }] });
});

test.each([
  ['still waits', undefined, []],
  ['was allowed', 'allow', []],
  ['was declined', 'deny', ['git push']],
])('a push that was left for approval and %s is denied only if the user said no', (_name, answer, pushes) => {
  const bench = working({ 'permissions.commit': 'deny' });
  setAway(bench, true);
  for (const command of ['git commit -m a', 'git push', 'git push']) bench.call('Bash', { command });
  bench.wait(minute);
  if (answer) bench.answer(answer);
  const { needs, runs, totals } = reportOf(bench);
  const denied = ['git commit -m a', ...pushes];
  expect(needs).toHaveLength(answer ? 0 : 1);
  expect(runs[0].refusals.map(({ summary }) => summary)).toEqual(denied);
  expect(runs[0].marks.filter(({ kind }) => kind === 'refusal')).toHaveLength(denied.length);
  expect(totals.refusals).toBe(denied.length);
});

test('a push that has waited since before the report began is not denied when it is tried again', () => {
  const bench = working();
  setAway(bench, true);
  bench.call('Bash', { command: 'git push' });
  bench.wait(hour);
  bench.call('Bash', { command: 'git push' });
  const entries = recordOf(bench).entries.filter(({ at }) => at === bench.now);
  expect(reportOf(bench, [recordOf(bench, { entries })]).totals.refusals).toBe(0);
});

test('a commit in a folder with two runs counts once', () => {
  const bench = working();
  bench.wait(minute);
  const commits = [{ hash: 'abc1234', subject: 'Fit the lamp', at: bench.now }];
  expect(reportOf(bench, [recordOf(bench, { commits }), recordOf(bench, { commits })]).totals.commits).toBe(1);
});

test("an agent's words stay text in Markdown", () => {
  const bench = working();
  const question = '![x](http://a.invalid) <img>\n# Done | `yes`';
  bench.dispatch({ type: 'decision.request', decision: { id: 'd1', question, options: [] } });
  const markdown = reportAsMarkdown(reportOf(bench));
  expect(markdown).toContain('!\\[x\\](http\\://a.invalid) \\<img\\> \\# Done \\| \\`yes\\`');
  expect(markdown.indexOf('## Needs you')).toBeLessThan(markdown.indexOf('## All runs'));
});

test('flattened spans cover each moment once', () => {
  const span = fc
    .tuple(fc.constantFrom('working', 'you', 'limit'), fc.nat(30), fc.nat(9))
    .map(([kind, from, length]) => ({ kind, from, to: from + length + 1 }));
  const covering = (spans, at) => spans.filter(({ from, to }) => from <= at && at < to).length;
  const holds = (spans) =>
    Array.from({ length: 41 }).every((_, at) => covering(flatten(spans), at) === Math.min(1, covering(spans, at)));
  fc.assert(fc.property(fc.array(span), holds), { seed: 5 });
});
