import { minute } from '@core/format';
import { english } from '@core/phrase';
import { describe, expect, test } from 'vitest';
import { Bench } from '../../../support/bench';

function press(bench, pressure = ['cpu']) {
  bench.world = { pressure };
  bench.dispatch({ type: 'tick' });
}

function working(enforcement, pressure = ['cpu'], extraFeatures = []) {
  const bench = Bench.started({ 'load.enforcement': enforcement }, extraFeatures);
  bench.prompt('go');
  press(bench, pressure);
  return bench;
}

const runTests = (bench, subagentId?) => bench.call('Bash', { command: 'npm test' }, subagentId);
const phases = (bench) => bench.run.load.jobs.map(({ phase }) => phase);
const advice = (bench) => bench.heard.filter((text) => text.includes('above the ceiling'));

describe('inform', () => {
  test('holds nothing, and tells the agent once, with tool results', () => {
    const bench = working('inform');
    expect(bench.answerTo(runTests(bench).id).outcome).toBe('passed');
    expect(bench.shell('ls').join()).toContain('CPU use is above the ceiling');
    bench.wait(30 * minute);
    bench.shell('ls');
    expect(advice(bench)).toHaveLength(1);
    expect(bench.run.notices.warnings).toEqual([]);
  });

  test('never starts or prolongs a turn', () => {
    const bench = working('inform');
    expect(bench.stop()).toEqual([]);
    bench.wait(minute);
    expect(bench.effectsOf('agent.send')).toEqual([]);
  });

  test('tells of a new spell, but not of one that follows at once', () => {
    const bench = working('inform');
    for (const pause of [0, minute, 10 * minute]) {
      press(bench, []);
      bench.wait(pause);
      press(bench, ['memory']);
      bench.shell('ls');
    }
    expect(advice(bench)).toHaveLength(2);
  });
});

describe('the line', () => {
  test('holds heavy commands and subagents, but no light command or server', () => {
    const bench = working('limit');
    const commands = ['npm test', 'ls', 'npm run dev', 'vitest --watch'].map((command) =>
      bench.call('Bash', { command }),
    );
    const calls = [...commands, bench.call('Agent', { description: 'look' })];
    expect(calls.map(({ id }) => bench.answerTo(id)?.outcome)).toEqual([
      undefined,
      'passed',
      'passed',
      'passed',
      undefined,
    ]);
    expect(phases(bench)).toEqual(['waiting', 'waiting']);
    expect(english(bench.summary.activity)).toBe('Waiting to start npm test');
  });

  test.each([
    ['a slot', (bench, jobId) => bench.dispatch({ type: 'slot.granted', jobId })],
    ['Run now', (bench, jobId) => bench.dispatch({ type: 'job.runNow', jobId })],
    ['the end of the pressure', (bench) => press(bench, [])],
    ['the longest wait', (bench) => bench.wait(10 * minute)],
  ])('%s starts a job, without approving it', (_name, release) => {
    const bench = working('limit');
    const { id } = runTests(bench);
    release(bench, id);
    expect(bench.answerTo(id).outcome).toBe('passed');
    expect(phases(bench)).toEqual(['running']);
    expect(() => bench.dispatch({ type: 'job.runNow', jobId: id })).toThrow('no longer waiting');
  });

  test('strict turns a job down after the longest wait, and wakes the agent when the load drops', () => {
    const bench = working('strict');
    const { id } = runTests(bench);
    bench.wait(10 * minute);
    expect(bench.answerTo(id)).toMatchObject({ outcome: 'denied', reason: expect.stringContaining('10 min') });
    bench.stop();
    press(bench, []);
    expect(bench.receive()).toContain('retry what was turned down: npm test');
  });

  test('a call joins it only once no other feature holds it, and keeps its approval', () => {
    const hold = (_state, { gate }, ctx) => ctx.emit({ type: 'gate.hold', gate, by: 'other' });
    const bench = working('limit', ['cpu'], [{ name: 'other', initial: {}, on: { 'tool.requested': hold } }]);
    const { id } = runTests(bench);
    bench.wait(20 * minute);
    expect(phases(bench)).toEqual([]);
    bench.dispatch({ type: 'gate.release', gate: id, by: 'other', approved: true });
    expect(phases(bench)).toEqual(['waiting']);
    press(bench, []);
    expect(bench.answerTo(id).outcome).toBe('allowed');
  });

  test('an abandoned call leaves it', () => {
    const bench = working('limit');
    bench.dispatch({ type: 'gate.abandon', gate: runTests(bench).id });
    expect(phases(bench)).toEqual([]);
  });
});

describe('a slot, taken before the pressure began,', () => {
  const always = [
    ['an exit', (bench) => bench.dispatch({ type: 'agent.exited', crashed: true })],
    ['a crash of the app', (bench) => bench.crash()],
  ];

  test.each([
    ['a result', (bench, call) => bench.finish(call)],
    ['a failure', (bench, call) => bench.finish(call, { ok: false })],
    ['a refusal', (bench, call) => bench.request('tools.settled', { callIds: [call.id] })],
    ['Esc', (bench) => bench.dispatch({ type: 'turn.interrupted' })],
    ...always,
  ])('is freed by %s', (_name, end) => {
    const bench = working('limit', []);
    const call = runTests(bench);
    press(bench);
    expect(phases(bench)).toEqual(['running']);
    end(bench, call);
    expect(phases(bench)).toEqual([]);
  });

  test.each([
    ['its report', (bench) => bench.dispatch({ type: 'background.finished', id: 'b1', ok: true })],
    ['its absence at the end of a turn', (bench) => bench.stop()],
    ['the end of its processes', (bench, jobId) => bench.dispatch({ type: 'job.vanished', jobId })],
    ...always,
  ])('is kept in the background until %s', (_name, end) => {
    const bench = working('limit', []);
    const call = runTests(bench);
    bench.finish(call, { backgroundId: 'b1' });
    bench.stop('ok', [{ id: 'b1', kind: 'shell', description: 'npm test', endless: false }]);
    expect(phases(bench)).toEqual(['running']);
    end(bench, call.id);
    expect(phases(bench)).toEqual([]);
  });

  test('is freed by Esc from a subagent and its command', () => {
    const bench = working('limit', []);
    bench.call('Agent', { description: 'look' });
    runTests(bench, 'a1');
    bench.dispatch({ type: 'turn.interrupted' });
    expect(phases(bench)).toEqual([]);
  });
});
