import { hour, minute } from '@core/format';
import { describe, expect, test } from 'vitest';
import { Night } from '../../support/night';

const topics = (night) => night.run.inbox.items.map(({ topic }) => topic);
const refreshes = (night) => night.effectsOf('agent.refreshCache').length;
const launched = (night) => night.effectsOf('agent.launch').map(({ model }) => model);
const fail = (night, error = 'rate_limit') => night.dispatch({ type: 'turn.failed', error, message: '' });
const ask = (night) =>
  night.dispatch({ type: 'decision.request', decision: { id: 'd1', question: 'Fix the typo?', options: ['Yes'] } });
const park = (night, ms, wake = 'warm') =>
  night.dispatch({ type: 'watcher.add', at: night.now + ms, message: 'Look', wake });

function comeBack(night) {
  night.world = { away: false };
  return night;
}

describe('while the user is away', () => {
  const requestSwitch = (night) =>
    night.request('model.switching', { from: 'opus', to: 'haiku', tokens: 120_000, warm: true });

  test('a model switch that nobody confirms is not made', () => {
    const [away, here] = [new Night(), comeBack(new Night())];
    const outcomes = [away, here].map((night) => {
      const gate = requestSwitch(night);
      night.wait(9 * minute);
      expect(topics(night)).toEqual(['model-switch']);
      night.wait(minute);
      return night.answerTo(gate)?.outcome;
    });
    expect(outcomes).toEqual(['denied', undefined]);
  });

  test('the agent may not enter plan mode, which only the user can end', () => {
    const outcomes = [new Night(), comeBack(new Night())].map(
      (night) => night.answerTo(night.call('EnterPlanMode', {}).id).outcome,
    );
    expect(outcomes).toEqual(['denied', 'passed']);
  });

  test('a handoff that gets no notes is called off, and nothing is cleared', () => {
    const night = new Night();
    night.respondWith(300_000);
    night.stop();
    night.stop();
    expect(night.receive()).toContain('no new handoff notes');
    night.stop();
    expect(topics(night)).toEqual(['handoff']);
    night.wait(10 * minute);
    expect(night.receive()).toContain('Carry on');
    expect([topics(night), night.effectsOf('agent.clear')]).toEqual([[], []]);
  });

  test('a context that does not clear is restarted from its notes', () => {
    const night = new Night();
    night.respondWith(300_000);
    night.stop();
    night.writeNotes('THE NOTES');
    night.stop();
    night.wait(11 * minute);
    night.catchUp();
    expect(launched(night)).toHaveLength(2);
    expect(night.timesReceived('THE NOTES')).toBe(1);
  });
});

describe('keep warm', () => {
  test.each([
    ['a wake-up within its reach', (night) => park(night, 20 * minute), 4],
    ['a wake-up beyond its reach', (night) => park(night, 3 * hour), 0],
    ['a fresh wake-up', (night) => park(night, 20 * minute, 'fresh'), 0],
    ['a usage limit', (night) => (fail(night), night.dispatch({ type: 'limit.resetFound', at: night.now + hour })), 0],
  ])('with %s', (_name, arrange, expected) => {
    const night = new Night({ 'cache.keepWarm': true });
    arrange(night);
    night.catchUp();
    night.wait(19 * minute);
    expect(refreshes(night)).toBe(expected);
  });
});

describe('the stop guard', () => {
  const continues = (night) => night.stop('Shall I continue?').length > 0;

  test('lets a run park', () => {
    const night = new Night({ 'stopGuard.enabled': true });
    park(night, hour);
    expect(continues(night)).toBe(false);
  });

  test('stands back for a decision of this turn only', () => {
    const night = new Night({ 'stopGuard.enabled': true });
    ask(night);
    expect(continues(night)).toBe(false);
    night.wait(minute);
    night.prompt('Next');
    expect(continues(night)).toBe(true);
  });
});

test("the router does not judge the work by a decision's words", () => {
  const night = new Night({ 'router.strategy': 'balanced' });
  ask(night);
  night.catchUp();
  night.wait(hour);
  night.answer('1');
  night.catchUp();
  expect(night.journal('route')).toEqual([]);
  expect(night.timesReceived('Answer: Yes')).toBe(1);
});

describe('a Gemini step', () => {
  function onGemini() {
    const night = new Night({ 'cascade.enabled': true }, 'claude-opus-4-5');
    night.respondWith(330_000);
    night.catchUp();
    night.dispatch({ type: 'queue.add', text: 'THE MISSION' });
    night.react();
    expect(night.isGemini).toBe(true);
    return night;
  }

  test("is not asked about the lifetime of Claude's cache", () => {
    const night = comeBack(onGemini());
    night.respondWith(150_000);
    night.catchUp();
    night.wait(hour);
    expect(night.answerTo(night.prompt('More'))).toMatchObject({ outcome: 'passed' });
  });

  const troubles = {
    'shows a dialog': (night) => night.dispatch({ type: 'input.needed', message: 'Allow?' }),
    'takes no prompt after a failure': (night) => fail(night, 'unknown'),
    'keeps failing'(night) {
      for (const wait of [1.5, 2.5]) {
        fail(night, 'unknown');
        night.wait(wait * minute);
        night.receive();
      }
      fail(night, 'unknown');
    },
  };

  test.each(Object.entries(troubles))('that %s is left for the next, unless the user is here', (_name, trouble) => {
    const [away, here] = [onGemini(), comeBack(onGemini())];
    for (const night of [away, here]) {
      trouble(night);
      night.wait(5 * minute);
    }
    expect(here.run.process.phase).toBe('running');
    const before = away.heard.length;
    away.catchUp();
    expect(launched(away).at(-1)).toBe('claude-opus-4-6');
    expect(away.heard.slice(before).filter((text) => text.startsWith('Sentinel here'))).toEqual([
      expect.stringMatching(/cut off[^]*Build it[^]*Half done[^]*THE MISSION/),
    ]);
    expect(away.summary).toMatchObject({ state: 'idle', waiting: 0 });
  });
});
