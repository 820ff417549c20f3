import { troubleOf } from '@core/features/limits/trouble';
import { hour } from '@core/format';
import { whyStuck } from '@core/run/rescue/rescue';
import { expect, test } from 'vitest';
import { finishNotes, queue, sending, working } from '../../nights/support';

const refuse = (bench) => bench.dispatch({ type: 'turn.failed', error: 'unknown', message: 'API Error: 400 bad ids' });

function away() {
  const bench = working();
  bench.world = { away: true };
  return bench;
}

function refuseTwice(bench) {
  refuse(bench);
  bench.receive();
  refuse(bench);
}

function relaunch(bench) {
  bench.dispatch({ type: 'agent.exited', crashed: false });
  expect(bench.effectsOf('agent.launch').at(-1).resume).toBeUndefined();
  bench.startContext('startup');
  return bench.receive();
}

test.each([
  ['invalid_request', 'API Error: Output blocked by content filtering policy', 'refusal'],
  ['unknown', 'API Error: 413 request too large', 'refusal'],
  ['unknown', 'API Error: 403 forbidden', 'error'],
  ['unknown', 'API Error: 400 Your credit balance is too low', 'error'],
  ['invalid_request', 'This organization has been disabled', 'error'],
])('%s: %s is a %s', (error, message, trouble) => {
  expect(troubleOf({ error, message })).toBe(trouble);
});

test('one refusal is tried again, and that is all', () => {
  const bench = away();
  refuse(bench);
  expect(bench.receive()).toContain('try again');
  bench.stop();
  expect([bench.summary.state, bench.effectsOf('agent.stop')]).toEqual(['idle', []]);
});

test('a second leads to a fresh context with all that is known, ahead of the queue', () => {
  const bench = away();
  bench.dispatch({ type: 'handoff.now' });
  bench.shell('ls');
  finishNotes(bench);
  bench.startContext('clear');
  bench.receive();
  bench.dispatch({ type: 'milestones.update', steps: [{ title: 'Fit the lamp', status: 'doing' }] });
  bench.finish(bench.call('Edit', { file_path: '/home/dev/app/src/lamp.ts' }));
  queue(bench, 'next job');
  refuseTwice(bench);
  expect(relaunch(bench)).toMatch(/Build it[^]*Half done[^]*- src\/lamp\.ts/);
  expect(bench.heard.at(-1)).toContain('Fit the lamp');
  bench.stop();
  expect(bench.receive()).toBe('next job');
  expect(bench.journal('rescue')).toHaveLength(2);
});

test('a user who is there is asked, and a handoff frees the run too', () => {
  const bench = working();
  refuseTwice(bench);
  bench.wait(hour);
  expect(bench.summary.state).toBe('needs-you');
  bench.dispatch({ type: 'handoff.now' });
  expect(bench.receive()).toContain('Write handoff notes');
  refuse(bench);
  expect(relaunch(bench)).toContain('could not write notes');
  expect(bench.run.inbox.items).toEqual([]);
});

test('a fresh context that is refused from the start is the last', () => {
  const bench = away();
  refuseTwice(bench);
  relaunch(bench);
  refuseTwice(bench);
  bench.wait(9 * hour);
  expect([bench.summary.state, sending(bench), bench.run.renewal.handoffs]).toEqual(['needs-you', undefined, 1]);
  expect(whyStuck(bench.run).quote.text).toContain('bad ids');
});

test('refusals with work between them are capped too', () => {
  const bench = away();
  for (let round = 0; round < 100 && bench.summary.state !== 'needs-you'; round++) {
    bench.shell('ls');
    refuse(bench);
    if (bench.run.process.phase === 'stopping') relaunch(bench);
    else if (sending(bench)) bench.receive();
  }
  expect([bench.summary.state, bench.run.renewal.handoffs]).toEqual(['needs-you', 3]);
});
