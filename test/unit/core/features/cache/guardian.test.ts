import { hour, minute, second } from '@core/format';
import { english } from '@core/phrase';
import { isWarm } from '@core/run/cache/selectors';
import { describe, expect, test } from 'vitest';
import { Bench } from '../../../support/bench';
import { lapsedRun, opus, respond, supplyNotes, tell, topics, warmRun, work } from './support';

const sonnet = 'claude-sonnet-5-6';
const rewritten = (tokens) => ({ cacheRead: 0, cacheWritten: tokens });
const causes = (bench) => bench.journal('rebuild').map(({ cause, tokens }) => [english(cause), tokens]);

describe('health', () => {
  test('knows no expiry until one is reported, and counts no first write as a rebuild', () => {
    const bench = Bench.started();
    bench.respond(50_000, rewritten(50_000));
    expect(bench.run.cache).toMatchObject({ tokens: 50_000, expiresAt: undefined });
    bench.report({ cache: { warm: true, ttlMs: hour, expiresAt: bench.now + hour } });
    expect([59, 60].map((n) => isWarm(bench.run, bench.now + n * minute))).toEqual([true, false]);
    for (const source of ['compact', 'clear']) {
      bench.startContext(source);
      bench.respond(30_000, rewritten(30_000));
    }
    expect(causes(bench)).toEqual([]);
  });

  test('is cold after a switch whatever the client says, and warm again after switching back', () => {
    const bench = warmRun(50_000);
    bench.dispatch({ type: 'model.switched', to: sonnet });
    bench.report({ model: sonnet, cache: { warm: true, expiresAt: bench.now + 4 * minute } });
    expect(isWarm(bench.run, bench.now)).toBe(false);
    bench.dispatch({ type: 'model.switched', to: `${opus}[1m]` });
    expect(isWarm(bench.run, bench.now)).toBe(true);
  });

  test('explains each rebuild, and takes growth for none', () => {
    const bench = lapsedRun(50_000);
    respond(bench, 51_000, rewritten(51_000));
    respond(bench, 90_000, { cacheRead: 51_000, cacheWritten: 39_000 });
    respond(bench, 91_000, { cacheRead: 11_000, cacheWritten: 80_000 });
    respond(bench, 92_000, { ...rewritten(92_000), model: sonnet });
    expect(causes(bench)).toEqual([
      ['The cache had lapsed', 51_000],
      [expect.stringContaining('began differently'), 80_000],
      ['The model changed', 92_000],
    ]);
  });
});

describe('a model switch', () => {
  const request = (bench, fields) =>
    bench.request('model.switching', { from: opus, to: sonnet, tokens: 120_000, warm: true, ...fields });

  test.each([
    [{ tokens: 99_999 }, {}, false],
    [{ tokens: 100_000 }, {}, true],
    [{ warm: false }, {}, false],
    [{}, { 'cache.confirmSwitchTokens': null }, false],
    [{ tokens: 250_000, window: 200_000, warm: false }, { 'cache.confirmSwitchTokens': null }, true],
  ])('%j with %j is held: %s', (fields, settings, held) => {
    const bench = warmRun(120_000, settings);
    expect(bench.answerTo(request(bench, fields))?.outcome).toBe(held ? undefined : 'passed');
  });

  test.each([
    ['allow', 'allowed'],
    ['deny', 'denied'],
    ['handoff', 'denied'],
  ])('is one question, however often the hook fires: %s', (option, outcome) => {
    const bench = warmRun(120_000);
    const gates = [request(bench), request(bench)];
    bench.answer(option);
    gates.push(request(bench));
    expect(gates.map((gate) => bench.answerTo(gate).outcome)).toEqual([outcome, outcome, outcome]);
    expect(bench.journal('question')).toHaveLength(1);
    expect(bench.run.renewal.current?.target.model).toBe(option === 'handoff' ? sonnet : undefined);
  });

  test('is approved along with the model for plan mode, but not beyond the switch', () => {
    const bench = warmRun(120_000);
    request(bench, { to: 'claude-haiku-5-5' });
    bench.answer('allow');
    expect(bench.answerTo(request(bench)).outcome).toBe('allowed');
    bench.dispatch({ type: 'model.switched', to: 'claude-haiku-5-5' });
    expect(bench.answerTo(request(bench, { window: 100_000 }))).toBeUndefined();
  });

  test('is asked again when the user changes their mind', () => {
    const bench = warmRun(120_000);
    request(bench);
    bench.answer('deny');
    bench.wait(3 * second);
    request(bench);
    expect(topics(bench)).toEqual(['model-switch']);
  });
});

describe('a cold start', () => {
  const sent = (bench) => bench.effectsOf('agent.send').map(({ text }) => text);

  function withCurrentNotes() {
    const bench = warmRun(150_000);
    bench.dispatch({ type: 'renewal.request', request: { cause: 'cache', notes: 'write', context: 'keep' } });
    supplyNotes(bench);
    bench.wait(2 * hour);
    bench.effects = [];
    return bench;
  }

  test('holds neither a small or warm context, nor a background notice, a wake-up or a handoff', () => {
    const cases = [
      [lapsedRun(99_000), (bench) => bench.prompt('Hi')],
      [warmRun(150_000), (bench) => bench.prompt('Hi')],
      [lapsedRun(150_000, { 'cache.coldResumeTokens': null }), (bench) => bench.prompt('Hi')],
      [lapsedRun(), (bench) => bench.prompt('Done', 'background')],
      [lapsedRun(), (bench) => tell(bench, 'Wake up', 'wake-up')],
      [lapsedRun(), (bench) => bench.dispatch({ type: 'handoff.now' })],
    ];
    for (const [bench, act] of cases) {
      act(bench);
      expect(topics(bench)).toEqual([]);
      expect(bench.run.turn.current ?? bench.run.outbox.sending).toBeDefined();
    }
  });

  test.each(['Fix [Image #1]', 'Read @src/app.ts'])('never sends %j again as plain text', (prompt) => {
    const bench = lapsedRun();
    bench.dispatch({ type: 'notes.verified', text: 'The notes' });
    bench.world = { away: true };
    const gate = bench.prompt(prompt);
    expect(bench.run.inbox.items[0].options.map(({ id }) => id)).toEqual(['allow', 'deny']);
    bench.wait(10 * minute);
    expect(bench.answerTo(gate).outcome).toBe('passed');
  });

  test('is asked once for each lapse', () => {
    const bench = lapsedRun();
    tell(bench, 'One');
    expect(sent(bench)).toEqual([]);
    bench.answer('allow');
    expect(bench.receive()).toBe('One');
    respond(bench, 150_000);
    bench.stop();
    bench.wait(hour);
    const gate = bench.prompt('Two');
    expect(bench.answerTo(gate)).toBeUndefined();
    bench.answer('allow');
    expect(bench.answerTo(gate).outcome).toBe('passed');
  });

  test.each([
    ['Cancel', (bench) => bench.answer('deny')],
    ['a crash', (bench) => bench.crash()],
    ['Esc', (bench, gate) => bench.dispatch({ type: 'gate.abandon', gate })],
  ])('gives a typed prompt back after %s', (_name, act) => {
    const bench = lapsedRun();
    act(bench, bench.prompt('My\nwords'));
    expect(bench.run.inbox.items).toMatchObject([{ topic: 'unsent-message', quote: { text: 'My\nwords' } }]);
    expect([bench.run.agenda.holds, bench.run.outbox.waiting]).toEqual([{}, []]);
  });

  test.each(['allow', 'deny'])('holds a queued item until the answer: %s', (option) => {
    const bench = lapsedRun();
    bench.dispatch({ type: 'queue.add', text: 'Queued' });
    expect(topics(bench)).toEqual(['cold-start']);
    bench.answer(option);
    expect(sent(bench)).toEqual(option === 'allow' ? ['Queued'] : []);
    expect(topics(bench)).toEqual(option === 'allow' ? [] : ['unsent-message']);
  });

  test('sends after the compaction, and asks again if there is none', () => {
    const bench = lapsedRun();
    bench.prompt('Mine');
    bench.answer('compact');
    bench.wait(10 * minute);
    bench.answer('compact');
    expect(sent(bench)).toEqual([]);
    bench.startContext('compact');
    expect(sent(bench)).toEqual(['Mine']);
  });

  test('says how old the notes are, and sends the prompt along with them', () => {
    const bench = withCurrentNotes();
    bench.prompt('Mine');
    expect(english(bench.run.inbox.items[0].detail)).toContain('2h old and no work was done since');
    bench.answer('fresh');
    bench.startContext('clear');
    expect(bench.receive()).toContain('The notes');
    expect(bench.heard.filter((text) => text.includes('Mine'))).toHaveLength(1);
  });

  test('owns up to stale notes', () => {
    const bench = warmRun(150_000);
    bench.dispatch({ type: 'renewal.request', request: { cause: 'cache', notes: 'write', context: 'keep' } });
    supplyNotes(bench);
    work(bench, 160_000);
    bench.wait(hour);
    bench.prompt('Mine');
    expect(english(bench.run.inbox.items[0].detail)).toContain('miss the work done since');
  });

  test('while away, starts fresh from current notes, and otherwise goes on', () => {
    const [noted, unnoted] = [withCurrentNotes(), lapsedRun()];
    for (const bench of [noted, unnoted]) {
      bench.world = { away: true };
      bench.dispatch({ type: 'queue.add', text: 'Next' });
      expect(topics(bench)).toEqual([]);
      expect(english(bench.journal('notice').at(-1).text)).toContain('while you were away');
    }
    expect([noted.effectsOf('agent.clear').length, sent(noted), sent(unnoted)]).toEqual([1, [], ['Next']]);
  });

  test('a restart after a crash stops asking once the user is away', () => {
    const bench = warmRun(150_000);
    bench.prompt('Long job');
    bench.wait(hour);
    bench.dispatch({ type: 'agent.exited', crashed: true });
    bench.wait(minute);
    bench.startContext('resume', { resumed: { tokens: 150_000, cacheLapsed: true } });
    expect([topics(bench), sent(bench)]).toEqual([['cold-start'], []]);
    bench.world = { away: true };
    bench.dispatch({ type: 'tick' });
    expect([topics(bench), sent(bench)]).toEqual([[], [expect.stringContaining('has been resumed')]]);
  });

  test('a typed prompt waits ten minutes for a user who is away', () => {
    const bench = lapsedRun();
    bench.world = { away: true };
    const gate = bench.prompt('Mine');
    bench.wait(9 * minute);
    expect(bench.answerTo(gate)).toBeUndefined();
    bench.wait(minute);
    expect(bench.answerTo(gate).outcome).toBe('passed');
  });
});

describe('keep warm', () => {
  const on = { 'cache.keepWarm': true };
  const hit = { usage: { tokens: 50_020, cacheRead: 50_000, cacheWritten: 0 }, usd: 0.02 };
  const count = (bench) => bench.effectsOf('agent.refreshCache').length;

  function idle(bench, minutes, result = hit) {
    for (let passed = 0; passed < minutes; passed++) {
      bench.wait(minute);
      if (bench.run.keepWarm.sentAt === undefined) continue;
      expect(isWarm(bench.run, bench.now)).toBe(true);
      bench.dispatch({ type: 'cache.refreshed', ...result });
    }
  }

  test('keeps a 5-minute cache for 45 minutes, and counts the cost', () => {
    const bench = warmRun(50_000, on);
    idle(bench, 180);
    expect(bench.run.keepWarm).toMatchObject({ refreshes: 11, spentUsd: expect.closeTo(0.22), stopped: 'idle-limit' });
    work(bench, 50_000);
    idle(bench, 4);
    expect(count(bench)).toBe(12);
  });

  test('keeps a one-hour cache up to the configured limit', () => {
    const bench = warmRun(50_000, on);
    bench.report({ cache: { warm: true, ttlMs: hour, expiresAt: bench.now + hour } });
    idle(bench, 300);
    expect(count(bench)).toBe(2);
  });

  test.each([
    ['a miss', { usage: { tokens: 50_000, ...rewritten(50_000) } }, 1],
    ['a failure', {}, 2],
  ])('stops at %s; only a failure is tried again after more work', (_name, result, total) => {
    const bench = warmRun(50_000, on);
    idle(bench, 20, result);
    expect(count(bench)).toBe(1);
    work(bench, 50_000);
    idle(bench, 20, result);
    expect(count(bench)).toBe(total);
  });

  test.each([
    ['slept past the expiry', (bench) => (bench.now += hour)],
    ['switched model', (bench) => bench.dispatch({ type: 'model.switched', to: sonnet })],
    ['is paused by a budget', (bench) => bench.dispatch({ type: 'agenda.hold', hold: 'budget' })],
    ['is small', (bench) => respond(bench, 19_000)],
    ['has it off', (bench) => (bench.settings['cache.keepWarm'] = false)],
  ])('leaves alone a run that %s', (_name, act) => {
    const bench = warmRun(50_000, on);
    act(bench);
    bench.dispatch({ type: 'tick' });
    idle(bench, 10);
    expect(count(bench)).toBe(0);
  });

  test('refuses to refresh a cold cache by hand', () => {
    expect(() => lapsedRun().dispatch({ type: 'cache.refresh' })).toThrow('no warm cache');
  });

  test('has the notes written while warm, and that does not start it again', () => {
    const bench = warmRun(50_000, { ...on, 'cache.notesBeforeLapse': true, 'cache.maxIdleMinutes': 10 });
    idle(bench, 12);
    expect(isWarm(bench.run, bench.now)).toBe(true);
    supplyNotes(bench);
    idle(bench, 60);
    expect([count(bench), bench.journal('notes').length, bench.effectsOf('agent.clear')]).toEqual([2, 1, []]);
  });
});
