import { minute } from '@core/format';
import { leftAt } from '@core/run/presence';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeOf, outcomes, run, setAway, working } from './support';

function left(settings = {}) {
  const bench = working(settings);
  setAway(bench, true);
  return bench;
}

test('an ask is refused for now, filed once, and never approved by time', () => {
  const bench = left();
  const calls = [run(bench, 'git push'), run(bench, 'git push', 'agent1')];
  bench.wait(86_400_000);
  calls.push(run(bench, 'git push'));
  for (const { id } of calls)
    expect(bench.answerTo(id)).toMatchObject({
      outcome: 'denied',
      reason: expect.stringContaining('left it for their approval'),
    });
  expect(outcomes(bench)).toEqual(['filed']);
  expect(bench.summary).toMatchObject({ state: 'working', waiting: 1 });
});

test('an approval wakes the run, and lets that exact call through once, after a clear and a restart', () => {
  const bench = left();
  run(bench, 'git push');
  bench.stop();
  bench.answer('allow');
  expect(bench.receive()).toMatch(/approved[^]*git push/);
  bench.stop();
  bench.startContext('clear');
  bench.crash();
  const calls = ['git push origin x', 'git push', 'git push'].map((command) => run(bench, command));
  expect(calls.map((call) => outcomeOf(bench, call))).toEqual(['denied', 'allowed', 'denied']);
  expect(outcomeOf(bench, bench.request('permission.requested', { call: calls[1] }))).toBe('allowed');
});

test('a denial reaches the agent with its message', () => {
  const bench = left();
  run(bench, 'git push');
  bench.answer('deny', 'Not to main');
  expect(bench.shell('ls').join()).toMatch(/declined.*Not to main/);
  expect(outcomes(bench)).toEqual(['filed', 'declined']);
});

test("leaving files what is held, the agent's own prompt included, and refuses a question", () => {
  const bench = working({ 'subagents.mode': 'ask' });
  const question = bench.call('AskUserQuestion', { questions: [] });
  const prompted = (call) => bench.request('permission.requested', { call });
  const gates = [
    run(bench, 'git push').id,
    bench.call('Agent', {}).id,
    prompted(run(bench, 'touch a')),
    prompted(question),
  ];
  setAway(bench, true);
  expect(gates.map((gate) => outcomeOf(bench, gate))).toEqual(['denied', 'denied', 'denied', 'denied']);
  expect(bench.answerTo(gates[3]).reason).toContain('decision_request');
  expect(bench.run.inbox.items.map(({ topic }) => topic)).toEqual(['filed', 'filed', 'filed']);
  bench.dispatch({ type: 'inbox.answer', itemId: bench.run.inbox.items[2].id, option: 'allow' });
  expect(outcomeOf(bench, prompted(run(bench, 'touch a')))).toBe('allowed');
});

test('back at the desk, a repeated call replaces its filed request', () => {
  const bench = left();
  run(bench, 'git push');
  setAway(bench, false);
  const push = run(bench, 'git push');
  expect(bench.run.inbox.items).toMatchObject([{ gate: push.id }]);
});

test('past the limit, a call is refused and the agent is told that it was not left for approval', () => {
  const bench = left();
  const calls = Array.from({ length: 51 }, (_, n) => run(bench, `git push origin b${n}`));
  expect(bench.run.inbox.items).toHaveLength(50);
  expect(bench.answerTo(calls[50].id).reason).toContain('could not leave it for their approval');
});

test('in any order of events, no more calls go through than the user allowed', () => {
  const steps = fc.array(fc.constantFrom('call', 'call', 'allow', 'deny', 'leave', 'return', 'escape', 'crash'), {
    maxLength: 30,
  });
  const property = fc.property(steps, (names) => {
    const bench = working();
    const calls = [];
    let allowed = 0;
    for (const name of names) {
      const item = bench.run.inbox.items.find(({ kind }) => kind === 'approval');
      if (name === 'call') calls.push(run(bench, 'git push'));
      else if (name === 'leave' || name === 'return') setAway(bench, name === 'leave');
      else if (name === 'crash') bench.crash();
      else if (name === 'escape') bench.dispatch({ type: 'gate.abandon', gate: calls.at(-1)?.id });
      else if (item) bench.dispatch({ type: 'inbox.answer', itemId: item.id, option: name });
      if (item && name === 'allow') allowed++;
      const count = (outcome) => calls.filter((call) => outcomeOf(bench, call) === outcome).length;
      expect(count('passed')).toBe(0);
      expect(count('allowed')).toBeLessThanOrEqual(allowed);
      expect(count(undefined)).toBe(bench.run.inbox.items.filter(({ gate }) => gate).length);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
});

test('auto means locked, or ten minutes idle', () => {
  const now = 60 * minute;
  const idle = (minutes, locked = false) => ({ now, locked, activeAt: now - minutes * minute });
  expect([idle(9), idle(10), idle(1, true)].map((presence) => leftAt('auto', presence))).toEqual([
    undefined,
    50 * minute,
    59 * minute,
  ]);
  expect([leftAt('on', idle(0)), leftAt('off', idle(30, true))]).toEqual([now, undefined]);
});
