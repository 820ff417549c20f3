import { judgeStop } from '@core/features/stop-guard/judge';
import { expect, test } from 'vitest';
import { run, setAway, working } from '../guard/support';

const nothing = { milestones: [], checks: [] };
const open = { milestones: ['Docs'], checks: [] };
const handsBack = 'The parser is in. Shall I continue with the printer?';
const guarded = (settings = {}) => working({ 'stopGuard.enabled': true, ...settings });

test.each([
  handsBack,
  'Parser written.\n\n## Next steps\n- the printer',
  'Next, I’ll write the tests.',
  'パーサーを実装しました。続けますか？',
  '解析器已写好。下一步是打印器。',
])('work handed back is continued: %s', (message) => {
  expect(judgeStop(message, nothing, 'standard')).toMatchObject({ handedBack: true });
  expect(judgeStop(message, nothing, 'lenient')).toBeUndefined();
  expect(judgeStop(message, open, 'lenient')).toBeDefined();
});

test.each([
  'Which database do you use? I will wire it up then.',
  'Should I continue with Postgres or switch to SQLite?',
  'I need your API key to go on.',
  'CI is running. I’ll check back in 20 minutes.',
  'どちらの方式にしますか',
  '10分後にもう一度確認します。',
  '你想用哪个数据库？',
  '我稍后再检查构建。',
])('a real question or a wait is left alone: %s', (message) => {
  expect(judgeStop(message, open, 'strict')).toBeUndefined();
});

test.each([
  'All tests pass.',
  'Fixed:\n```\nNext steps:\n```',
  'All done.\nNext steps:\n- deploy when you like',
  '修正しました。',
  '',
])('finished work is left alone, unless a milestone is open: %s', (message) => {
  expect(judgeStop(message, nothing, 'standard')).toBeUndefined();
  expect(judgeStop(message, open, 'standard')).toMatchObject(open);
});

test('only strict acts on a loose end', () => {
  const verdicts = ['standard', 'strict'].map((level) => judgeStop("Written, but I haven't run it.", nothing, level));
  expect(verdicts.map(Boolean)).toEqual([false, true]);
});

test('it is off by default, and keeps to its caps', () => {
  expect(working().stop(handsBack)).toEqual([]);
  const bench = guarded({ 'stopGuard.perRun': 3 });
  const stops = (n) => Array.from({ length: n }, () => bench.stop(handsBack).length);
  expect(stops(3)).toEqual([1, 1, 0]);
  bench.prompt('More');
  expect(stops(2)).toEqual([1, 0]);
});

test.each([
  ['a handoff', (bench) => bench.dispatch({ type: 'handoff.now' })],
  ['a held outbox', (bench) => bench.dispatch({ type: 'agenda.hold', hold: 'budget' })],
  [
    'a waiting message',
    (bench) => bench.dispatch({ type: 'outbox.say', message: { id: 'm', source: 'x', text: 'Hi', when: 'idle' } }),
  ],
  ['a filed request', (bench) => [setAway(bench, true), run(bench, 'git push')]],
])('it stands back for %s', (_name, arrange) => {
  const bench = guarded();
  arrange(bench);
  bench.stop(handsBack);
  expect(bench.journal('continuation')).toEqual([]);
});

test('it waits for background work, but not for a server', () => {
  const task = (endless) => [{ id: 't', kind: 'shell', description: 'x', endless }];
  expect([false, true].map((endless) => guarded().stop(handsBack, task(endless)).length)).toEqual([0, 1]);
});

test('a check that failed in this turn counts until it passes', () => {
  const bench = guarded();
  bench.shell('npm test', { ok: false, output: 'Exit code 1' });
  expect(bench.stop().join()).toContain('Failed when last run: npm test');
  bench.shell('npm test');
  expect(bench.stop()).toEqual([]);
});

test('an open milestone counts, and a blocked one does not', () => {
  const bench = guarded();
  const steps = ['todo', 'blocked', 'done'].map((status) => ({
    id: status,
    title: status,
    status,
    files: [],
    checks: [],
  }));
  bench.run = { ...bench.run, milestones: { ...bench.run.milestones, steps } };
  bench.stop();
  expect(bench.journal('continuation')).toMatchObject([{ milestones: ['todo'] }]);
});
