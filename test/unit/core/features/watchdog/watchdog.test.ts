import { hour, minute } from '@core/format';
import { english } from '@core/phrase';
import { whyStuck } from '@core/run/rescue/rescue';
import { expect, test } from 'vitest';
import { Bench } from '../../../support/bench';
import { frozenSigns, liveSigns } from '../../../support/night';
import { queue, sending, working } from '../../nights/support';

const poll = { id: 'b1', kind: 'shell', description: 'until curl -sf localhost; do sleep 5; done', endless: false };
const dialog = { ...liveSigns, screen: 'still', text: 'Pick a plan' };

/** Lets time pass, and answers each look with these signs, until the agent is told to stop. */
function watch(bench, signs, ms) {
  const end = bench.now + ms;
  while (bench.now < end && bench.run.process.phase !== 'stopping') {
    const before = bench.effects.length;
    bench.wait(minute / 2);
    const look = bench.effects.slice(before).find(({ type }) => type === 'signs.look');
    if (look) bench.dispatch({ ...look, ...signs, type: 'signs.seen' });
  }
}

function comeBack(bench) {
  bench.dispatch({ type: 'agent.exited', crashed: true });
  bench.startContext(bench.effectsOf('agent.launch').at(-1).resume ? 'resume' : 'startup');
  return bench.receive();
}

const stops = (bench) => bench.effectsOf('agent.stop').length;
const rescues = (bench) => bench.journal('rescue').map(({ text }) => english(text));

test('a frozen client is restarted twice, then given a fresh context, then said to be stuck', () => {
  const bench = working();
  watch(bench, frozenSigns, 9 * minute);
  expect(stops(bench)).toBe(0);
  watch(bench, frozenSigns, minute);
  expect(comeBack(bench)).toContain('has been resumed');
  watch(bench, frozenSigns, 10 * minute);
  expect(comeBack(bench)).toContain('has been resumed');
  watch(bench, frozenSigns, 10 * minute);
  expect(comeBack(bench)).toMatch(/could not write notes[^]*Build it/);
  watch(bench, frozenSigns, 9 * hour);
  expect([stops(bench), bench.summary.state]).toEqual([3, 'needs-you']);
  expect(english(whyStuck(bench.run).detail)).toContain('frozen for 10m');
  expect(rescues(bench)).toHaveLength(4);

  watch(bench, liveSigns, minute);
  expect(bench.summary.state).toBe('working');
});

test('the patience is a setting, with fractions', () => {
  const bench = working({ 'recovery.silentMinutes': 0.5 });
  watch(bench, frozenSigns, 4 * minute);
  expect(stops(bench)).toBe(1);
});

test('a spinner is life for an hour, and progress for as long as it lasts', () => {
  const [thinking, building] = [working(), working()];
  watch(thinking, liveSigns, 59 * minute);
  watch(building, { ...liveSigns, hasProgressed: true }, 5 * hour);
  expect([stops(thinking), stops(building)]).toEqual([0, 0]);
  watch(thinking, liveSigns, minute);
  expect(stops(thinking)).toBe(1);
});

test('a command that a live client still runs is not ended: the user is asked', () => {
  const bench = working();
  bench.call('Bash', { command: 'sleep 99999' });
  watch(bench, liveSigns, 2 * hour);
  expect([stops(bench), bench.summary.state]).toEqual([0, 'needs-you']);
  bench.answer('restart');
  expect(stops(bench)).toBe(1);
});

test('a call that Sentinel holds is no standstill, but a client that freezes behind it is', () => {
  const holder = {
    name: 'holder',
    initial: {},
    on: { 'tool.requested': (_state, { gate }, ctx) => ctx.emit({ type: 'gate.hold', gate, by: 'holder' }) },
  };
  const bench = Bench.started({}, [holder]);
  bench.prompt('Build it');
  bench.call('Bash', { command: 'ls' });
  watch(bench, liveSigns, 2 * hour);
  expect([stops(bench), bench.summary.state]).toEqual([0, 'working']);
  watch(bench, frozenSigns, 10 * minute);
  expect(stops(bench)).toBe(1);
});

test('sleep is no silence', () => {
  const bench = working();
  bench.now += 8 * hour;
  bench.dispatch({ type: 'tick' });
  bench.dispatch({ ...bench.effectsOf('signs.look')[0], ...frozenSigns, type: 'signs.seen' });
  watch(bench, frozenSigns, 8 * minute);
  expect(stops(bench)).toBe(0);
});

test('an agent that waits for silent work is woken three times, and then the user is told', () => {
  const bench = working();
  for (let round = 0; round < 3; round++) {
    bench.stop('Waiting.', [poll]);
    watch(bench, liveSigns, 10 * minute);
    expect(bench.receive()).toContain(poll.description);
  }
  bench.stop('Waiting.', [poll]);
  watch(bench, liveSigns, 5 * hour);
  expect([stops(bench), sending(bench), bench.summary.state]).toEqual([0, undefined, 'needs-you']);
  bench.dispatch({ type: 'background.finished', id: poll.id, ok: true });
  expect(bench.run.inbox.items).toEqual([]);
});

test('an unknown dialog is shown, shown again if dismissed, and taken back when it goes', () => {
  const bench = working();
  watch(bench, dialog, 3 * hour);
  expect([stops(bench), english(whyStuck(bench.run).detail)]).toEqual([0, 'Pick a plan']);
  bench.answer('dismiss');
  watch(bench, dialog, 10 * minute);
  expect(bench.summary.state).toBe('needs-you');
  watch(bench, liveSigns, minute);
  expect(bench.summary.state).toBe('working');
});

test('a message that never arrives goes to a new process, unless the user has a draft', () => {
  const [bench, drafting] = [Bench.started(), Bench.started()];
  queue(bench, 'Paint it');
  watch(bench, liveSigns, 10 * minute);
  expect(comeBack(bench)).toBe('Paint it');
  queue(drafting, 'Paint it');
  watch(drafting, { ...liveSigns, screen: 'draft' }, 10 * minute);
  expect([stops(drafting), drafting.summary.state]).toEqual([0, 'needs-you']);
});

test('a handoff whose agent freezes asks for its notes again', () => {
  const bench = working();
  bench.respond(300_000);
  bench.shell('ls');
  watch(bench, frozenSigns, 10 * minute);
  expect(comeBack(bench)).toContain('Write handoff notes');
});

test('a start that never reports is restarted only if it is frozen', () => {
  const bench = new Bench();
  bench.dispatch({ type: 'run.created', options: { args: [] } });
  watch(bench, dialog, hour);
  expect([stops(bench), bench.summary.state]).toEqual([0, 'unsupervised']);
  watch(bench, frozenSigns, 11 * minute);
  expect(stops(bench)).toBe(1);
});

test('a run that is idle, or waits for the user, is not looked at', () => {
  const [idle, asking] = [Bench.started(), working({ 'permissions.push': 'ask' })];
  asking.call('Bash', { command: 'git push' });
  for (const bench of [idle, asking]) {
    bench.wait(5 * minute);
    expect(bench.effectsOf('signs.look')).toEqual([]);
  }
});

test('an agent whose awaited work has gone is told in a turn of its own', () => {
  const bench = Bench.started();
  bench.dispatch({ type: 'jobs.swept', ended: ['make'], spared: ['train.sh'], goesOn: true, wasAwaited: true });
  expect(bench.receive()).toMatch(/make[^]*left them running:\n- train\.sh/);
  expect(rescues(bench)).toEqual([expect.stringContaining('make'), expect.stringContaining('train.sh')]);
});
