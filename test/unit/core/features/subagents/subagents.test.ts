import { expect, test } from 'vitest';
import { change, outcomeOf, run, working } from '../guard/support';

const launch = (bench, description = 'Look') => bench.call('Agent', { description, model: 'haiku' });
const start = (bench, id) => bench.dispatch({ type: 'subagent.started', id, agentType: 'general-purpose' });
const tryLaunch = (bench) => outcomeOf(bench, launch(bench));

test('parallel launches are counted before any has started, and only a real stop frees a place', () => {
  const bench = working({ 'subagents.mode': 'limit' });
  expect([1, 2, 3].map(() => tryLaunch(bench))).toEqual(['passed', 'passed', 'denied']);
  start(bench, 'a');
  bench.dispatch({ type: 'subagent.stopped', id: 'a-compaction' });
  expect(tryLaunch(bench)).toBe('denied');
  bench.dispatch({ type: 'subagent.stopped', id: 'a' });
  expect(tryLaunch(bench)).toBe('passed');
});

test('a launch that fails or that the client refuses costs nothing', () => {
  const bench = working({ 'subagents.mode': 'limit', 'subagents.limit': 1, 'subagents.total': 1 });
  bench.finish(launch(bench), { ok: false });
  bench.request('tools.settled', { callIds: [launch(bench).id] });
  expect(tryLaunch(bench)).toBe('passed');
});

test('ask holds each launch, and a limit set meanwhile counts the held ones', () => {
  const bench = working({ 'subagents.mode': 'ask' });
  const calls = [1, 2, 3].map(() => launch(bench));
  bench.answer('allow');
  change(bench, { 'subagents.mode': 'limit' });
  expect(calls.map((call) => outcomeOf(bench, call))).toEqual(['allowed', 'passed', 'denied']);
  change(bench, { 'subagents.mode': 'off' });
  expect(bench.answerTo(launch(bench).id).reason).toContain('off');
});

test("the total covers a workflow's agents", () => {
  const bench = working({ 'subagents.total': 2 });
  expect(outcomeOf(bench, bench.call('Workflow', {}))).toBe('passed');
  for (const id of ['a', 'b', 'c']) start(bench, id);
  expect(['a', 'b', 'c'].map((id) => outcomeOf(bench, run(bench, 'ls', id)))).toEqual(['passed', 'passed', 'denied']);
  for (const id of ['a', 'b', 'c']) bench.dispatch({ type: 'subagent.stopped', id });
  expect(tryLaunch(bench)).toBe('denied');
  expect(bench.run.notices.warnings).toHaveLength(1);
});

test('the list pairs each agent with its launch, and empties when nothing runs', () => {
  const bench = working();
  const [first, second] = [launch(bench, 'First'), launch(bench, 'Second')];
  start(bench, 'b');
  start(bench, 'a');
  run(bench, 'ls b', 'b');
  bench.finish(first, { backgroundId: 'a' });
  bench.finish(second, { backgroundId: 'b' });
  expect(bench.run.subagents.live).toMatchObject([
    { id: 'a', description: 'First', model: 'haiku', latest: undefined },
    { id: 'b', description: 'Second', latest: { summary: 'ls b' } },
  ]);
  bench.stop();
  expect(bench.run.subagents).toEqual({ live: [], started: 2 });
});
