import { minute, second } from '@core/format';
import { describe, expect, it } from 'vitest';
import { Bench } from '../../support/bench';

const say = (bench, text, when, more = {}) =>
  bench.dispatch({
    type: 'outbox.say',
    message: { id: text.slice(0, 9), source: 'test', purpose: 'work', text, when, ...more },
  });
const cost = (bench, usd, sessionId = bench.sessionId) => bench.dispatch({ type: 'cost.reported', sessionId, usd });
const voter = (name, event) => ({
  name,
  initial: {},
  on: { 'tool.requested': (_state, { gate }, ctx) => ctx.emit({ gate, ...event }) },
});

describe('the arbiter', () => {
  it('lets a denial beat a hold', () => {
    const bench = Bench.started({}, [
      voter('a', { type: 'gate.hold', by: 'a' }),
      voter('b', { type: 'gate.deny', reason: 'no' }),
    ]);
    expect(bench.answerTo(bench.call('Bash', { command: 'ls' }).id)).toMatchObject({ outcome: 'denied', reason: 'no' });
  });

  it('waits for every holder, and allows only on an approval', () => {
    const bench = Bench.started({}, [
      voter('a', { type: 'gate.hold', by: 'a' }),
      voter('b', { type: 'gate.hold', by: 'b' }),
    ]);
    for (const approved of [undefined, true]) {
      const gate = bench.call('Bash', { command: 'ls' }).id;
      bench.dispatch({ type: 'gate.release', gate, by: 'a', approved });
      expect(bench.answerTo(gate)).toBeUndefined();
      bench.dispatch({ type: 'gate.release', gate, by: 'b' });
      expect(bench.answerTo(gate).outcome).toBe(approved ? 'allowed' : 'passed');
    }
  });

  it('drops what a failing feature did, and reports it once', () => {
    const fail = (state, { gate }, ctx) => {
      state.touched = true;
      ctx.emit({ type: 'gate.hold', gate, by: 'broken' });
      throw new Error('out of oil');
    };
    const bench = Bench.started({}, [{ name: 'broken', initial: {}, on: { 'tool.requested': fail } }]);
    bench.mayFail = true;
    bench.call('Bash', { command: 'pwd' });
    expect(bench.answerTo(bench.call('Bash', { command: 'ls' }).id).outcome).toBe('passed');
    expect(bench.run.broken).toEqual({});
    expect(bench.run.notices.warnings).toMatchObject([{ text: { values: { cause: 'Error: out of oil' } } }]);
  });
});

describe('the outbox', () => {
  it('sends one prompt at a time, in order', () => {
    const bench = Bench.started();
    say(bench, 'one', 'idle');
    say(bench, 'two', 'idle');
    expect(bench.receive()).toBe('one');
    expect(bench.run.outbox.sending).toBeUndefined();
    bench.stop();
    expect(bench.receive()).toBe('two');
  });

  it('never starts or prolongs a turn for a note', () => {
    const bench = Bench.started();
    bench.prompt('go');
    say(bench, 'note', 'along');
    expect(bench.stop()).toEqual([]);
    expect(bench.effectsOf('agent.send')).toEqual([]);
    expect(bench.answerTo(bench.prompt('again')).context).toEqual(['note']);
  });

  it('keeps text that a hook would cut for a prompt of its own, and what follows behind it', () => {
    const bench = Bench.started();
    bench.prompt('go');
    say(bench, 'x'.repeat(30_000), 'soon');
    say(bench, 'short', 'soon');
    expect([bench.shell('ls'), bench.stop()]).toEqual([[], []]);
    bench.receive();
    expect(bench.heard.map((text) => text.length)).toEqual([30_000, 5]);
  });

  it('tells a subagent nothing', () => {
    const bench = Bench.started();
    bench.prompt('go');
    say(bench, 'for the main conversation', 'soon');
    expect(bench.finish(bench.call('Bash', { command: 'ls' }, 'sub'))).toEqual([]);
  });

  it.each([true, false])('after a crash, sends again only what did not arrive (arrived: %s)', (arrived) => {
    const bench = Bench.started();
    say(bench, 'mission', 'idle');
    if (arrived) bench.heard.push('mission');
    bench.crash();
    expect(bench.run.outbox.waiting).toHaveLength(arrived ? 0 : 1);
  });
});

describe('cost', () => {
  it('is unknown, and then the sum of the contexts, each counted once', () => {
    const bench = Bench.started();
    expect(bench.summary.costUsd).toBeUndefined();
    const first = bench.sessionId;
    for (const usd of [1, 2, 2]) cost(bench, usd);
    bench.startContext('clear');
    cost(bench, 0.5);
    cost(bench, 2.25, first);
    expect(bench.summary.costUsd).toBe(2.75);
  });

  it.each([
    ['kept', 2, 3],
    ['lost', 0, 1],
  ])('goes on across a resume where the counter was %s', (_name, atResume, later) => {
    const bench = Bench.started();
    cost(bench, 2);
    bench.startContext('resume');
    cost(bench, atResume);
    cost(bench, later);
    expect(bench.summary.costUsd).toBe(3);
  });
});

describe('the process', () => {
  it('is unsupervised until it reports in', () => {
    const bench = new Bench();
    bench.dispatch({ type: 'run.created', options: { args: [] }, prompt: 'go' });
    bench.wait(minute);
    expect([bench.summary.state, bench.effectsOf('agent.send')]).toEqual(['unsupervised', []]);
    bench.startContext('startup');
    expect([bench.receive(), bench.summary.waiting]).toEqual(['go', 0]);
  });

  it('is resumed after a crash, with a back-off and a cap', () => {
    const bench = Bench.started();
    bench.prompt('go');
    const delays = [1, 2, 3, 4].map(() => {
      bench.dispatch({ type: 'agent.exited', code: 1, crashed: true });
      const delay = bench.summary.until && bench.summary.until - bench.now;
      bench.wait(delay ?? 0);
      return delay;
    });
    expect(delays).toEqual([2 * second, 8 * second, 32 * second, undefined]);
    expect(bench.effectsOf('agent.launch').at(-1).resume.sessionId).toBe(bench.sessionId);
  });

  it('stays ended when the user ends it', () => {
    const bench = Bench.started();
    bench.dispatch({ type: 'run.stop' });
    bench.dispatch({ type: 'agent.exited', code: 143, crashed: true });
    bench.wait(minute);
    expect([bench.summary.state, bench.effectsOf('agent.launch').length]).toEqual(['exited', 1]);
  });
});
