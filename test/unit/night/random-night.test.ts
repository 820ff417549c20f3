import { hour, minute } from '@core/format';
import { isIdle } from '@core/turn/selectors';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finishNotes, queue, timesHeard, working } from './support';

/** What the agent's side does next. False when it has nothing to do. */
function react(bench) {
  const { process, outbox, turn, autopilot } = bench.run;
  if (process.phase === 'starting')
    bench.startContext(bench.effectsOf('agent.launch').at(-1).resume ? 'resume' : 'startup');
  else if (process.phase === 'stopping') bench.dispatch({ type: 'agent.exited', code: 0, crashed: false });
  else if (autopilot.handoff?.clearSent && isIdle(bench.run)) bench.startContext('clear');
  else if (outbox.sending) bench.receive();
  else if (turn.current) finishNotes(bench);
  else return false;
  return true;
}

const watch = (wake) => (bench, item) =>
  bench.dispatch({ type: 'watcher.add', at: bench.now + 20 * minute, message: item(), wake });

const happenings = {
  react,
  warm: watch('warm'),
  fresh: watch('fresh'),
  queue: (bench, item) => queue(bench, item()),
  mission: (bench, item) => bench.dispatch({ type: 'queue.add', text: item(), when: 'turn' }),
  wait: (bench) => bench.wait(15 * minute),
  fill: (bench) => bench.run.turn.current && bench.respond(300_000),
  limit: (bench) => bench.run.turn.current && bench.dispatch({ type: 'turn.failed', error: 'rate_limit', message: '' }),
  spend: (bench) => bench.dispatch({ type: 'cost.reported', sessionId: bench.sessionId, usd: 5 }),
  tighten: (bench) => bench.dispatch({ type: 'budget.set', values: { usd: '1' } }),
  lift: (bench) => bench.dispatch({ type: 'budget.set', values: { usd: 'none' } }),
  crash(bench) {
    bench.crash();
    bench.dispatch({ type: 'run.resume' });
  },
};

test('through limits, budgets, parking, handoffs and crashes, every item arrives once', () => {
  const night = fc.array(fc.constantFrom(...Object.keys(happenings), 'react', 'react', 'react'), {
    maxLength: 40,
    size: 'max',
  });
  const play = (names) => {
    const bench = working({ 'budget.action': 'finish', 'autopilot.maxPerHalfHour': 100 });
    const items = [];
    const item = () => items[items.push(`item ${items.length};`) - 1];
    for (const name of [...names, 'lift']) happenings[name](bench, item);
    for (let round = 0; round < 3; round++) {
      for (let step = 0; step < 200 && react(bench); step++);
      bench.wait(hour);
    }
    expect(items.map((text) => timesHeard(bench, text))).toEqual(items.map(() => 1));
    expect([bench.summary.state, bench.run.outbox.holds]).toEqual(['idle', []]);
  };
  fc.assert(fc.property(night, play), { seed: 5, numRuns: 150 });
}, 60_000);
