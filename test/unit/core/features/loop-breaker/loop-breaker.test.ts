import { minute } from '@core/format';
import { expect, test } from 'vitest';
import { change, outcomeOf, run, working } from '../guard/support';

function failing(times, output = (n) => `No route after ${n} ms`) {
  const bench = working();
  for (let n = 0; n < times; n++) bench.finish(run(bench, './fetch', 'a'), { ok: false, output: output(n) });
  return bench;
}

const retry = (bench, agent = 'a') => outcomeOf(bench, run(bench, './fetch', agent));

test('five identical failures stop that agent, with one report', () => {
  const bench = failing(5);
  expect([retry(bench), retry(bench), retry(bench, 'b')]).toEqual(['denied', 'denied', 'passed']);
  expect(bench.journal('notice').filter(({ level }) => level === 'warning')).toHaveLength(1);
});

test('four failures, or differing ones, are no loop', () => {
  expect(retry(failing(4))).toBe('passed');
  expect(retry(failing(8, (n) => `Missing ${'abcdefgh'[n]}`))).toBe('passed');
});

test.each([
  ['another call', (bench) => bench.finish(run(bench, 'ls', 'a'))],
  ["another agent's edit", (bench) => bench.finish(bench.call('Edit', { file_path: '/home/dev/app/fetch' }))],
  ['a prompt', (bench) => bench.prompt('Try again')],
  ['five minutes', (bench) => bench.wait(5 * minute)],
  ['the setting', (bench) => change(bench, { 'loopBreaker.enabled': false })],
])('%s lifts the stop', (_name, act) => {
  const bench = failing(5);
  act(bench);
  expect(retry(bench)).toBe('passed');
});

function cycling(rounds, commandsIn) {
  const bench = working();
  for (let round = 0; round < rounds; round++) {
    for (const command of commandsIn(round))
      bench.finish(run(bench, command, 'a'), { ok: command === 'ls', output: `No ${command}` });
  }
  return bench;
}

test.each([
  ['two calls', () => ['./fetch', './build']],
  ['four calls', () => ['./fetch', './build', './pack', './send']],
  ['calls in a changing order', (round) => (round % 2 ? ['./fetch', './build'] : ['./build', './fetch'])],
  ['a failure and a look that shows nothing new', () => ['./fetch', 'ls']],
])('a cycle of %s is a loop from its fifth round', (_name, commandsIn) => {
  expect([retry(cycling(4, commandsIn)), retry(cycling(5, commandsIn))]).toEqual(['passed', 'denied']);
});

test('a failure among calls that differ is no loop', () => {
  expect(retry(cycling(8, (round) => ['./fetch', `./try-${'abcdefgh'[round]}`]))).toBe('passed');
});
