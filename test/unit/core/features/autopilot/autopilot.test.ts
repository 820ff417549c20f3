import { thresholdTokens } from '@core/features/autopilot/threshold';
import { minute } from '@core/format';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asked, clears, handOff, question, request, working } from './support';

describe('the trigger', () => {
  it('asks in mid-turn, and continues with the objective and the notes', () => {
    const bench = asked();
    expect(handOff(bench)).toMatch(/Build the lighthouse[^]*Next: the lamp/);
    expect(bench.summary).toMatchObject({ handoffs: 1, state: 'working', contextPercent: 5 });
    expect(bench.journal('notes')).toMatchObject([{ text: 'Next: the lamp' }]);
  });

  it('starts a turn for a reading that comes after the last response', () => {
    const bench = working();
    bench.stop();
    bench.report({ tokens: 290_000 });
    expect(bench.receive()).toEqual(request);
  });

  it('stays below auto-compaction', () => {
    const bench = working({ 'autopilot.threshold': { tokens: 700_000 } });
    expect(thresholdTokens(bench.run, bench.settings)).toBe(360_000);
  });

  const compaction = (bench, automatic = true) =>
    bench.answerTo(bench.request('compaction.requested', { automatic })).outcome;

  it('holds off the compaction of a full context, and leaves a manual one alone', () => {
    const bench = working();
    bench.respond(370_000);
    expect([compaction(bench, false), compaction(bench)]).toEqual(['passed', 'denied']);
    expect(bench.shell('ls')).toEqual([request]);
    expect(compaction(bench)).toBe('denied');
  });

  it('lets the client rescue a request that was refused, at any size', () => {
    const small = working();
    small.respond(91_000);
    expect([compaction(small), small.summary.state]).toEqual(['passed', 'working']);
    expect(compaction(asked())).toBe('passed');
    const full = working();
    full.respond(370_000);
    expect([compaction(full), compaction(full)]).toEqual(['denied', 'passed']);
  });

  it('starts no handoff for a compaction while the run rests', () => {
    const bench = working();
    bench.respond(370_000);
    bench.shell('ls');
    bench.writeNotes('STATUS: done');
    bench.stop();
    expect([compaction(bench), bench.summary.state]).toEqual(['passed', 'idle']);
  });

  it('finishes a handoff whose turn was compacted', () => {
    const bench = asked();
    bench.startContext('compact');
    expect(handOff(bench)).toContain('Next: the lamp');
  });

  it("ignores a predecessor's reading", () => {
    const bench = asked();
    const old = bench.sessionId;
    bench.writeNotes('notes');
    bench.stop();
    bench.startContext('clear');
    bench.report({ sessionId: old, tokens: 300_000 });
    expect(bench.summary.contextPercent).toBeUndefined();
    expect(bench.run.renewal.current).toBeUndefined();
  });

  it('gives a fresh context 20k tokens of room', () => {
    const bench = asked({ 'autopilot.threshold': { tokens: 30_000 } });
    handOff(bench, 35_000);
    expect(thresholdTokens(bench.run, bench.settings)).toBe(55_000);
  });

  it('stops and asks at the fourth handoff in 30 minutes', () => {
    const bench = asked();
    for (let round = 0; round < 3; round++) {
      handOff(bench);
      bench.respond(290_000);
      bench.shell('ls');
    }
    bench.writeNotes('again');
    bench.stop();
    expect([clears(bench), question(bench)]).toEqual([3, 'Handing off too often']);
    bench.answer('continue');
    expect(clears(bench)).toBe(4);
  });

  it('goes on in the same context when handoffs come too often and the user is away', () => {
    const bench = asked({ 'autopilot.maxPerHalfHour': 1 });
    bench.world = { away: true };
    handOff(bench);
    bench.respond(290_000);
    bench.shell('ls');
    bench.writeNotes('again');
    bench.stop();
    bench.wait(10 * minute);
    expect([clears(bench), bench.receive()]).toEqual([1, expect.stringContaining('Carry on with the work')]);
  });
});

describe('interruptions', () => {
  it('Later puts it off by a tenth of the window', () => {
    const bench = asked();
    bench.dispatch({ type: 'handoff.later' });
    expect(bench.shell('ls')).toEqual([expect.stringContaining('handoff is off')]);
    bench.respond(330_000);
    expect(bench.shell('ls')).toEqual([request]);
  });

  it('Call off holds for the context, and lets the client compact', () => {
    const bench = asked();
    bench.dispatch({ type: 'handoff.callOff' });
    bench.respond(370_000);
    expect(bench.answerTo(bench.request('compaction.requested', { automatic: true })).outcome).toBe('passed');
    expect(bench.run.renewal.current).toBeUndefined();
  });

  it('Esc leaves the agent alone', () => {
    const bench = asked();
    bench.dispatch({ type: 'turn.interrupted' });
    bench.wait(60 * minute);
    expect([bench.summary.state, bench.effectsOf('agent.send')]).toEqual(['idle', []]);
  });

  it.each(['clear', 'compact'])("the user's own /%s calls it off", (source) => {
    const bench = asked();
    bench.dispatch({ type: 'turn.failed', error: 'unknown', message: 'API Error' });
    bench.startContext(source);
    expect(bench.run.renewal.current).toBeUndefined();
    expect(bench.summary).toMatchObject({ handoffs: 0, contextPercent: undefined });
  });

  it('a clear that never comes asks the user', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop();
    bench.wait(minute);
    bench.answer('restart');
    expect(bench.effectsOf('agent.stop')).toHaveLength(1);
  });

  it.each([
    ['compact', 'agent.compact'],
    ['manual', 'inbox'],
  ])('continuation %s does not clear', (continuation, what) => {
    const bench = asked({ 'autopilot.continuation': continuation });
    bench.writeNotes('notes');
    bench.stop();
    expect(what === 'inbox' ? bench.run.inbox.items : bench.effectsOf(what)).toHaveLength(1);
    expect(clears(bench)).toBe(0);
  });
});

it('continues exactly once, wherever the app dies', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(12), { maxLength: 4 }), (crashes) => {
      const bench = working();
      bench.respond(290_000);
      let clearsSeen = 0;
      let answeredUpTo = 0;
      for (let move = 0; move < 40; move++) {
        const { process, outbox, turn } = bench.run;
        if (crashes.includes(move)) {
          bench.crash();
          clearsSeen = clears(bench);
          bench.dispatch({ type: 'run.resume' });
        } else if (process.phase === 'starting') {
          bench.startContext(bench.effectsOf('agent.launch').at(-1).resume ? 'resume' : 'startup');
        } else if (outbox.sending) bench.receive();
        else if (clears(bench) > clearsSeen) {
          clearsSeen = clears(bench);
          bench.startContext('clear');
        } else if (
          turn.current &&
          bench.heard.at(-1)?.includes('Write handoff notes') &&
          answeredUpTo < bench.heard.length
        ) {
          answeredUpTo = bench.heard.length;
          bench.writeNotes('notes');
        } else if (turn.current) bench.stop();
      }
      expect(bench.heard.filter((text) => text.includes('<notes'))).toHaveLength(1);
      expect(bench.summary).toMatchObject({ handoffs: 1, state: 'idle', waiting: 0 });
    }),
    { seed: 7, numRuns: 300 },
  );
});
