import { minute } from '@core/format';
import { describe, expect, test } from 'vitest';
import { enqueue, handOff, plan, working } from './support';

const sending = (bench) => bench.run.outbox.sending?.message.text;
const riding = (text) => [expect.stringContaining(text)];

describe('timings', () => {
  test('one item goes after each turn, and only the last turn is announced', () => {
    const bench = working();
    enqueue(bench, 'A');
    enqueue(bench, 'B');
    expect(bench.shell('ls')).toEqual([]);
    for (const text of ['A', 'B']) {
      expect(bench.stop()).toEqual([]);
      expect(bench.receive()).toBe(text);
    }
    bench.stop();
    expect(bench.journal('mission').map(({ id }) => id)).toEqual(['A', 'B']);
    expect(bench.journal('notice').filter(({ level }) => level === 'turnDone')).toHaveLength(1);
  });

  test('"next" and Send now take one boundary each, ahead of what waits for the turn', () => {
    const bench = working();
    enqueue(bench, 'LATER');
    enqueue(bench, 'STEER', 'next');
    enqueue(bench, 'RUSH', 'context');
    bench.dispatch({ type: 'queue.sendNow', itemId: 'RUSH' });
    expect([bench.shell('ls'), bench.shell('ls'), bench.shell('ls')]).toEqual([riding('RUSH'), riding('STEER'), []]);
  });

  test('"milestone" waits for the step that was open when it was added', () => {
    const bench = working();
    plan(bench, { title: 'Base', status: 'doing' }, { title: 'Lamp' });
    enqueue(bench, 'AFTER', 'milestone');
    bench.stop();
    expect(sending(bench)).toBeUndefined();
    bench.prompt('Go on');
    plan(bench, { title: 'Base', status: 'done' }, { title: 'Lamp', status: 'doing' });
    expect(bench.shell('ls')).toEqual(riding('AFTER'));
  });

  test('"context" goes with the first request of the next context', () => {
    const bench = working();
    enqueue(bench, 'FRESH', 'context');
    handOff(bench);
    expect(bench.heard.join()).not.toContain('FRESH');
    expect(bench.receive()).toContain('<notes');
    expect(bench.heard.slice(-1)).toEqual(riding('FRESH'));
  });
});

describe('no item starves', () => {
  test.each([
    ['no milestone is open', 'milestone', [], 0],
    ['the agent stopped short of the milestone', 'milestone', [{ title: 'Base', status: 'doing' }], 5],
    ['Autopilot is off, so that no fresh context comes', 'context', [], 5],
  ])('when %s', (_name, when, steps, minutes) => {
    const bench = working({ 'autopilot.enabled': false });
    plan(bench, ...steps);
    enqueue(bench, 'A', when);
    bench.stop();
    expect(sending(bench)).toBe(minutes ? undefined : 'A');
    bench.wait(minutes * minute);
    expect(sending(bench)).toBe('A');
  });

  test.each(['continue', 'done'])('an idle run hands off for a "context" item, with notes that say %s', (status) => {
    const bench = working();
    enqueue(bench, 'FRESH', 'context');
    bench.stop();
    bench.wait(5 * minute);
    expect(bench.summary.state).toBe('handoff');
    handOff(bench, status);
    expect(bench.effectsOf('agent.clear')).toHaveLength(1);
    bench.receive();
    expect(bench.heard.slice(-1)).toEqual(riding('FRESH'));
  });
});

describe('the queue waits', () => {
  const job = [{ id: 'b1', kind: 'shell', description: 'npm test', endless: false }];
  const interrupt = (bench) => bench.dispatch({ type: 'turn.interrupted' });
  const turnBy = (origin) => (bench) => (bench.prompt('Go on', origin), bench.stop());

  test.each([
    ['after Esc, until a prompt', interrupt, turnBy('user')],
    [
      'after Esc, whatever a background job reports',
      (bench) => (interrupt(bench), turnBy('background')(bench)),
      turnBy('user'),
    ],
    ['after Esc, until Send now', interrupt, (bench) => bench.dispatch({ type: 'queue.sendNow', itemId: 'A' })],
    [
      'after a failure',
      (bench) => bench.dispatch({ type: 'turn.failed', error: 'billing_error', message: '' }),
      turnBy('user'),
    ],
    ['for background work', (bench) => bench.stop('ok', job), turnBy('background')],
    ['for background work, but not for ever', (bench) => bench.stop('ok', job), (bench) => bench.wait(30 * minute)],
    [
      'while the outbox is held',
      (bench) => (bench.dispatch({ type: 'agenda.hold', hold: 'budget' }), bench.stop()),
      (bench) => bench.dispatch({ type: 'agenda.release', hold: 'budget' }),
    ],
    [
      'until an ended run is resumed',
      (bench) => (interrupt(bench), bench.dispatch({ type: 'agent.exited', crashed: false })),
      (bench) => (bench.dispatch({ type: 'run.resume' }), bench.startContext('resume')),
    ],
  ])('%s', (_name, hold, release) => {
    const bench = working();
    enqueue(bench, 'A');
    hold(bench);
    bench.wait(10 * minute);
    expect(sending(bench)).toBeUndefined();
    release(bench);
    expect(sending(bench)).toBe('A');
  });
});

test('an item can be changed until it is on its way, and again if sending failed', () => {
  const bench = working();
  enqueue(bench, 'A');
  bench.stop();
  const edit = () => bench.dispatch({ type: 'queue.edit', itemId: 'A', text: '\uFEFFone\r\ntwo ' });
  expect(edit).toThrow('on its way');
  bench.dispatch({ type: 'message.failed', messageId: 'A' });
  edit();
  bench.wait(minute);
  expect(bench.receive()).toBe('one\ntwo');
  expect(edit).toThrow('may have been sent');
});

test('what is empty or over a limit is refused', () => {
  const bench = working();
  const add = (text) => () => bench.dispatch({ type: 'queue.add', text });
  expect(add(' \n')).toThrow('no text');
  expect(add('x'.repeat(200_001))).toThrow('at most');
  for (let n = 0; n < 5; n++) add('x'.repeat(200_000))();
  expect(add('x')).toThrow('full');
});
