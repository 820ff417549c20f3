import { moodOf, moodOfAll } from '@core/app/companion/moods';
import { hour, minute } from '@core/format';
import { expect, test } from 'vitest';
import { Bench } from '../../../support/bench';
import { warmRun } from '../../features/cache/support';

const viewOf = (bench) => ({ ...bench.run, summary: bench.summary });
const feelingOf = (bench, underPressure = false) => moodOf(viewOf(bench), underPressure, bench.now);
const file = { file_path: '/home/dev/app/a.ts', content: '' };

function park(bench) {
  bench.dispatch({ type: 'watcher.add', at: bench.now + hour, message: 'check CI', wake: 'warm' });
  bench.stop();
}

function working(act = (_bench) => {}) {
  const bench = Bench.started();
  bench.prompt('Build it');
  bench.respond(20_000);
  act(bench);
  return bench;
}

test.each([
  ['idle', (bench) => bench.stop()],
  ['thinking', () => {}],
  ['reading', (bench) => bench.call('Read', file)],
  ['typing', (bench) => bench.call('Write', file)],
  ['watching', (bench) => bench.call('Bash', { command: 'npm test' })],
  ['needs-you', (bench) => bench.call('Bash', { command: 'git push' })],
  ['asleep', park],
  ['carrying', (bench) => bench.respond(290_000)],
])('is %s for as long as the cause lasts', (mood, act) => {
  expect(feelingOf(working(act))).toEqual({ mood });
});

test.each([
  ['typing', (bench) => bench.finish(bench.call('Write', file))],
  ['celebrating', (bench) => bench.shell('npm test')],
  ['dismayed', (bench) => bench.shell('npm test', { ok: false })],
])('is %s for a moment, and says when that ends', (mood, act) => {
  const bench = working(act);
  const feeling = feelingOf(bench);
  expect(feeling.mood).toBe(mood);
  bench.wait(feeling.until - bench.now);
  expect(feelingOf(bench)).toEqual({ mood: 'thinking' });
});

test('tends the cache during a refresh', () => {
  const bench = warmRun(50_000, { 'cache.keepWarm': true });
  bench.wait(4 * minute);
  expect(feelingOf(bench)).toEqual({ mood: 'tending' });
});

test('is hot under pressure, unless it sleeps or needs the user', () => {
  const acts = [
    (bench) => bench.call('Bash', { command: 'npm test' }),
    park,
    (bench) => bench.call('Bash', { command: 'git push' }),
  ];
  expect(acts.map((act) => feelingOf(working(act), true).mood)).toEqual(['hot', 'asleep', 'needs-you']);
});

test('stands for several runs with the most pressing mood, and for none as idle', () => {
  const benches = [working(park), working((bench) => bench.call('Bash', { command: 'git push' })), working()];
  expect(moodOfAll(benches.map(viewOf), false, benches[0].now).mood).toBe('needs-you');
  expect(moodOfAll([], true, 0).mood).toBe('idle');
});
