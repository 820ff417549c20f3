import { hour, minute } from '@core/format';
import { expect, test } from 'vitest';
import { Bench } from '../../support/bench';
import { Night } from '../../support/night';
import { supplyNotes, topics, warmRun } from '../features/cache/support';

const park = (bench, wait, wake) =>
  bench.dispatch({ type: 'watcher.add', at: bench.now + wait, message: 'Look', wake });
const count = (bench, type) => bench.effectsOf(type).length;
const job = { id: 'job', kind: 'shell', description: 'Job', endless: false };

test("a fresh wake-up starts from the run's own notes, whatever the file holds by then", () => {
  const bench = warmRun(150_000);
  park(bench, hour, 'fresh');
  supplyNotes(bench, 'My own notes');
  bench.writeNotes('Notes of another run');
  bench.wait(hour);
  bench.startContext('clear');
  expect(bench.receive()).toContain('My own notes');
});

test('a card about a context that did not clear goes when a turn starts, and that turn is spared', () => {
  const bench = warmRun(50_000);
  bench.dispatch({ type: 'handoff.now' });
  supplyNotes(bench);
  bench.wait(minute);
  expect(topics(bench)).toEqual(['handoff']);
  bench.prompt('New work');
  bench.call('Bash', { command: 'npm test' });
  bench.world = { away: true };
  bench.dispatch({ type: 'tick' });
  bench.wait(10 * minute);
  expect([count(bench, 'agent.stop'), topics(bench), bench.run.process.next]).toEqual([0, [], undefined]);
  expect(bench.run.turn.current).toBeDefined();
});

test('a wake-up keeps work that no notes cover', () => {
  const bench = warmRun(50_000, { 'autopilot.continuation': 'manual' });
  bench.dispatch({ type: 'handoff.now' });
  supplyNotes(bench, 'Old notes');
  bench.prompt('New work');
  bench.dispatch({ type: 'handoff.callOff' });
  bench.shell('npm test');
  bench.stop();
  expect(bench.run.notes.coversWork).toBe(false);
  park(bench, hour, 'fresh');
  expect(bench.run.renewal.current).toMatchObject({ notes: 'write', context: 'keep' });
  bench.wait(hour);
  expect(count(bench, 'agent.clear')).toBe(0);
});

test('notes that are to be reused, but miss some work, are written anew', () => {
  const bench = warmRun(50_000);
  bench.dispatch({ type: 'renewal.request', request: { cause: 'wake-up', notes: 'reuse', context: 'fresh' } });
  expect([count(bench, 'agent.clear'), bench.receive()]).toEqual([0, expect.stringContaining('Write handoff notes')]);
});

test('a resume of another conversation calls the handoff off', () => {
  const bench = warmRun(50_000);
  bench.dispatch({ type: 'handoff.now' });
  bench.receive();
  bench.writeNotes('Notes of the first');
  bench.stop('ok', [job]);
  expect(bench.run.renewal.current.phase.name).toBe('waiting');
  bench.sessionId = 'another';
  bench.startContext('resume');
  bench.wait(20 * minute);
  expect([count(bench, 'agent.clear'), bench.run.renewal.current, bench.run.notes.coversWork]).toEqual([
    0,
    undefined,
    false,
  ]);
});

test('a restart waits for the turn and its background work, and keeps the conversation', () => {
  const bench = Bench.started();
  bench.prompt('Work');
  bench.dispatch({ type: 'renewal.request', request: { cause: 'permit', notes: 'none', context: 'keep' } });
  bench.stop('ok', [job]);
  expect(count(bench, 'agent.stop')).toBe(0);
  bench.prompt('The job is done', 'background');
  bench.stop();
  bench.dispatch({ type: 'agent.exited', crashed: false });
  expect(bench.effectsOf('agent.launch').map(({ resume }) => resume?.sessionId)).toEqual([undefined, bench.sessionId]);
});

const steps = [
  { agent: 'claude', model: 'claude-opus-5-6' },
  { agent: 'claude', model: 'claude-opus-4-5' },
];

function chain(inPlace, isParked) {
  const night = new Night({ 'cascade.enabled': true, 'cascade.inPlace': inPlace, 'cascade.steps': steps });
  if (isParked) park(night, 6 * hour, 'warm');
  night.respondWith(330_000);
  return night;
}

test.each([false, true])('a switch in place carries on (with a wake-up pending: %s)', (isParked) => {
  const night = chain(true, isParked);
  night.catchUp();
  night.wait(hour);
  expect(night.run.outbox.waiting).toEqual([]);
  expect(night.journal('message').map(({ source }) => source)).toContain('cascade');
});

test.each([false, true])('a refused step is replaced and told again (with a wake-up pending: %s)', (isParked) => {
  const night = chain(false, isParked);
  while (night.run.cascade.trial?.stage !== 'prompted' && night.react());
  night.dispatch({ type: 'turn.failed', error: 'model_not_found', message: '' });
  night.catchUp();
  night.wait(hour);
  expect([night.run.outbox.waiting, night.journal('message').at(-1).source]).toEqual([[], 'cascade']);
});

test('a cache that was kept warm serves the wake-up', () => {
  const bench = warmRun(150_000, { 'cache.keepWarm': true });
  park(bench, 30 * minute, 'cheaper');
  supplyNotes(bench);
  const usage = { tokens: 150_000, cacheRead: 150_000, cacheWritten: 0 };
  for (let waited = 0; waited < 30 * minute; waited += 10_000) {
    bench.wait(10_000);
    if (bench.run.keepWarm.sentAt) bench.dispatch({ type: 'cache.refreshed', usage });
  }
  expect([bench.run.keepWarm.refreshes, bench.run.watchers.last.how]).toEqual([7, 'warm']);
});

test.each([false, true])('an answer into a lapsed cache is confirmed (parked: %s)', (isParked) => {
  const bench = warmRun(150_000);
  bench.dispatch({ type: 'decision.request', decision: { id: 'd1', question: 'Which?', options: [] } });
  if (isParked) park(bench, 6 * hour, 'warm');
  bench.wait(hour);
  bench.answer('text', 'That one');
  expect([topics(bench), count(bench, 'agent.send')]).toEqual([['cold-start'], 0]);
});
