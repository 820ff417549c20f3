import { thresholdTokens } from '@core/features/autopilot/threshold';
import { minute } from '@core/format';
import { statusOf } from '@core/run/notes/status';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Bench } from '../../../support/bench';

const request = expect.stringContaining('Write handoff notes to /home/dev/app/NEXT_SESSION_PROMPT.md');
const server = { id: 's1', kind: 'shell', description: 'npm run dev', endless: true };
const agent = { id: 'a1', kind: 'subagent', description: 'look around', endless: false };

const quiet = { 'cache.coldResumeTokens': null };

function working(settings = {}) {
  const bench = Bench.started({ ...quiet, ...settings });
  bench.prompt('Build the lighthouse');
  bench.respond(20_000);
  return bench;
}

/** The agent has been asked for the notes. */
function asked(settings = {}) {
  const bench = working(settings);
  bench.respond(290_000);
  expect(bench.shell('ls')).toEqual([request]);
  return bench;
}

function handOff(bench, firstTokens = 20_000) {
  bench.writeNotes('Next: the lamp');
  bench.stop();
  bench.startContext('clear');
  const text = bench.receive();
  bench.respond(firstTokens);
  return text;
}

const clears = (bench) => bench.effectsOf('agent.clear').length;
const question = (bench) => bench.run.inbox.items[0]?.title.text;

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

describe('the notes', () => {
  it.each([
    ['missing', () => undefined],
    ['blank', (bench) => bench.writeNotes(' \n')],
  ])('that are %s earn one reminder, and then nothing is cleared without the user', (_name, write) => {
    const bench = asked();
    write(bench);
    bench.stop();
    expect(bench.receive()).toContain('no new handoff notes');
    bench.stop();
    bench.wait(600 * minute);
    expect([clears(bench), question(bench)]).toEqual([0, 'The handoff is stuck']);
    bench.answer('without-notes');
    expect(clears(bench)).toBe(1);
  });

  it('that are too large are called so', () => {
    const bench = asked();
    bench.notesAreTooLarge = true;
    bench.stop();
    expect(bench.receive()).toContain('over 1 MB');
    bench.stop();
    expect(bench.run.inbox.items[0].detail.text).toContain('over 1 MB');
  });

  it('that the agent writes anew count, even with the same words', () => {
    const bench = working();
    bench.writeNotes('the same');
    bench.respond(290_000);
    bench.shell('ls');
    bench.finish(bench.call('Write', { file_path: bench.run.notes.path }));
    bench.stop();
    expect(clears(bench)).toBe(1);
  });

  it('from an earlier handoff do not count', () => {
    const bench = working();
    bench.writeNotes('from yesterday');
    bench.respond(290_000);
    bench.shell('ls');
    bench.stop();
    expect(bench.receive()).toContain('no new handoff notes');
  });

  it.each(['done', 'needs-user'])('that say %s keep the context, until the next prompt', (status) => {
    const bench = asked();
    bench.writeNotes(`STATUS: ${status}`);
    bench.stop();
    expect([clears(bench), bench.summary.state, bench.summary.waiting]).toEqual([0, 'idle', status === 'done' ? 0 : 1]);
    bench.prompt('one more thing');
    expect(bench.shell('ls')).toEqual([request]);
  });

  it.each([
    ['**Status:** Done.\r\n', 'done'],
    ['\uFEFFSTATUS： needs user', 'needs-user'],
    ['- status: done\nSTATUS: continue', 'continue'],
    ['Status: done with the parser, the rest is open', 'continue'],
    ['## Task 1\nStatus: done\n\nSTATUS: continue (tasks 2 and 3 remain)', 'continue'],
    ['## Task 1\nStatus: done\n## Task 2\n- write the lamp', 'continue'],
    ['- Task 1\n  Status: done', 'continue'],
    ['STATUS: done\nSTATUS: in progress', 'continue'],
    ['STATUS: done, except for the docs', 'continue'],
    ['STATUS: done (step 1 only)', 'continue'],
    ['STATUS: not done', 'continue'],
    ['STATUS: incomplete', 'continue'],
    ['STATUS: done ✅', 'done'],
    ['✅ **STATUS: DONE**\n\n---', 'done'],
    ['STATUS: complete', 'done'],
    ['```\nSTATUS: done — nothing left to do\n```', 'done'],
    ['STATUS: done (all four items are committed).', 'done'],
    ['## Status\n\nDone.', 'done'],
    ['STATUS: done\n\n# Notes\n- the base\n- the lamp', 'done'],
    ['STATUS: needs-user (which colour?)', 'needs-user'],
    ['> `STATUS: needs_user` - the key is missing', 'needs-user'],
  ])('read %j as %s', (text, status) => expect(statusOf(text)).toBe(status));
});

describe('background work', () => {
  it('that never ends is not waited for, and the next context hears of it', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [server]);
    bench.startContext('clear');
    expect(bench.receive()).toContain('npm run dev');
  });

  it('is waited for up to the limit', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [agent]);
    bench.wait(19 * minute);
    expect(clears(bench)).toBe(0);
    bench.wait(minute);
    expect(clears(bench)).toBe(1);
  });

  it('that reports back gets into the notes', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [agent]);
    bench.dispatch({ type: 'subagent.stopped', id: agent.id });
    bench.wait(200);
    bench.prompt('<task-notification>', 'background');
    bench.stop();
    expect(clears(bench)).toBe(0);
    expect(bench.receive()).toContain('Bring it up to date');
    expect(handOff(bench)).toContain('Next: the lamp');
  });
});

describe("a Stop hook of the user's own", () => {
  const halts = (bench) => bench.answerTo(bench.request('turn.ending', { message: 'ok', background: [] })).halts;

  it('cannot keep the turn going past the notes, or past the request for them', () => {
    const bench = asked();
    expect(halts(bench)).toBe(true);
    bench.receive();
    bench.writeNotes('notes');
    expect([halts(bench), clears(bench)]).toEqual([true, 1]);
    bench.startContext('clear');
    bench.receive();
    expect(halts(bench)).toBeUndefined();
  });

  it('may overrule notes that say done, and the handoff then completes', () => {
    const bench = asked();
    bench.writeNotes('STATUS: done');
    expect(halts(bench)).toBeUndefined();
    expect([bench.shell('ls'), bench.run.notes.coversWork]).toEqual([[request], false]);
    bench.writeNotes('More.\nSTATUS: done');
    expect([halts(bench), clears(bench)]).toEqual([true, 1]);
  });

  it('outdates the notes with any work after them', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [agent]);
    bench.shell('npm run lint');
    bench.stop();
    expect([clears(bench), bench.receive()]).toEqual([0, expect.stringContaining('Bring it up to date')]);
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
