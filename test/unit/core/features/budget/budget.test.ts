import { hour, minute } from '@core/format';
import { english } from '@core/phrase';
import { expect, test } from 'vitest';
import { finishNotes, queue, sending, timesHeard, working } from '../../nights/support';

const spend = (bench, usd) => bench.dispatch({ type: 'cost.reported', sessionId: bench.sessionId, usd });
const set = (bench, values) => bench.dispatch({ type: 'budget.set', values });
const warnings = (bench) =>
  bench
    .journal('notice')
    .filter(({ level }) => level === 'warning')
    .map(({ text }) => english(text));
const outcomeOf = (bench, subagentId?) =>
  bench.answerTo(bench.call('Read', { file_path: bench.newId() }, subagentId).id)?.outcome;

function share(bench, spending, world = {}) {
  bench.world = { sharedSpending: { since: 1, usd: 0, workedMs: 0, handoffs: 0, ...spending }, ...world };
  bench.dispatch({ type: 'tick' });
}

test('notify warns once at 80% and once at the limit, and stops nothing', () => {
  const bench = working({ 'budget.usd': 10, 'budget.action': 'notify' });
  for (const usd of [7, 8, 9, 10, 11]) spend(bench, usd);
  expect(warnings(bench)).toEqual([
    expect.stringContaining('$8.00 of $10.00'),
    expect.stringContaining('$10.00 of $10.00'),
  ]);
  expect(outcomeOf(bench)).toBe('passed');
});

test('ask holds every call and request, in subagents too, until the budget is raised', () => {
  const bench = working({ 'budget.usd': 10 });
  spend(bench, 10);
  const gates = [bench.call('Read', { file_path: 'a' }, 'helper').id, bench.request('tools.settled', { callIds: [] })];
  bench.wait(9 * hour);
  expect(gates.map((gate) => bench.answerTo(gate))).toEqual([undefined, undefined]);
  expect(bench.summary).toMatchObject({ state: 'needs-you', waiting: 1 });
  bench.answer('go-on');
  expect(gates.map((gate) => bench.answerTo(gate).outcome)).toEqual(['passed', 'passed']);
  expect([bench.run.overrides['budget.usd'], bench.summary.waiting, bench.run.outbox.waiting]).toEqual([15, 0, []]);
});

test.each([
  ['finish', { 'budget.action': 'finish' }, false],
  ['ask while away', {}, true],
])('%s has the notes written and pauses, and lifting the limit nudges once', (_name, settings, away) => {
  const bench = working({ 'budget.usd': 10, ...settings });
  bench.world = { away };
  queue(bench, 'next job');
  spend(bench, 10);
  expect(bench.shell('ls').join()).toContain('handoff notes');
  expect(outcomeOf(bench, 'helper')).toBe('denied');
  finishNotes(bench);
  bench.wait(hour);
  expect(bench.summary).toMatchObject({ state: 'paused', handoffs: 0, waiting: Number(away) });
  set(bench, { usd: 'none' });
  expect(bench.receive()).toContain('budget allows more');
  bench.stop();
  expect(bench.receive()).toBe('next job');
});

test('an agent that will not finish is held after ten calls', () => {
  const bench = working({ 'budget.usd': 10, 'budget.action': 'finish' });
  spend(bench, 10);
  expect(Array.from({ length: 11 }, () => outcomeOf(bench))).toEqual([...Array(10).fill('passed'), undefined]);
  expect(bench.summary.state).toBe('needs-you');
});

test('a prompt typed into a paused run goes through, and its first call asks', () => {
  const bench = working({ 'budget.usd': 10, 'budget.action': 'finish' });
  spend(bench, 10);
  bench.shell('ls');
  finishNotes(bench);
  expect(bench.answerTo(bench.prompt('And this')).outcome).toBe('passed');
  expect([outcomeOf(bench), bench.summary.state]).toEqual([undefined, 'needs-you']);
});

test('a budget of one handoff allows one, and ends the second at its notes', () => {
  const bench = working({ 'budget.handoffs': 1 });
  const fill = () => {
    bench.respond(20_000);
    bench.respond(300_000);
    bench.shell('ls');
    finishNotes(bench);
  };
  fill();
  bench.startContext('clear');
  bench.receive();
  bench.shell('ls');
  expect(bench.summary.state).toBe('working');
  fill();
  expect(bench.summary).toMatchObject({ state: 'paused', handoffs: 1, waiting: 1 });
  bench.answer('go-on');
  bench.receive();
  finishNotes(bench);
  bench.startContext('clear');
  expect(bench.receive()).toContain('Half done.');
  bench.stop();
  expect([bench.summary.handoffs, timesHeard(bench, 'budget allows'), sending(bench)]).toEqual([2, 0, undefined]);
});

test('hours count work, and neither idling nor sleep', () => {
  const bench = working({ 'budget.hours': 1 });
  bench.wait(30 * minute);
  bench.stop();
  bench.wait(5 * hour);
  bench.prompt('More');
  bench.now += 5 * hour;
  bench.dispatch({ type: 'tick' });
  expect(outcomeOf(bench)).toBe('passed');
  bench.wait(30 * minute);
  expect(outcomeOf(bench)).toBeUndefined();
});

test.each([
  ['low', 'normal', 8, undefined],
  ['low', 'low', 9.5, 'passed'],
  ['normal', 'high', 8.5, 'passed'],
  ['normal', 'high', 9, undefined],
  ['high', 'high', 9.9, 'passed'],
  ['high', 'high', 10, undefined],
])('a %s run beside a %s one, with %d of 10 dollars spent', (priority, topPriority, usd, outcome) => {
  const bench = working({ 'budget.all.usd': 10, 'budget.priority': priority });
  share(bench, { usd, topPriority });
  expect(outcomeOf(bench)).toBe(outcome);
});

test('a reserve pauses the run until the window resets', () => {
  const bench = working({ 'budget.all.reserveFiveHour': 20, 'budget.all.action': 'finish' });
  bench.report({ plan: { fiveHour: { percent: 81, resetsAt: bench.now + hour } } });
  bench.shell('ls');
  finishNotes(bench);
  expect(bench.summary).toMatchObject({ state: 'paused', until: bench.now + hour });
  bench.wait(hour);
  expect(sending(bench)).toBe('budget');
});

test('stop-by holds through a restart, until a reset moves it to the next day', () => {
  const bench = working();
  bench.settings['budget.all.stopBy'] = new Date(bench.now + hour).toTimeString().slice(0, 5);
  share(bench, {});
  bench.stop();
  bench.crash();
  bench.wait(2 * hour);
  bench.dispatch({ type: 'run.resume' });
  bench.startContext('resume');
  queue(bench, 'next job');
  expect([bench.summary.state, sending(bench)]).toEqual(['paused', undefined]);
  share(bench, { since: 2 });
  expect(bench.receive()).toBe('next job');
});

test('limits are read as people type them, and a bad one changes nothing', () => {
  const bench = working();
  set(bench, { usd: '＄５', hours: '2 h' });
  expect(() => set(bench, { usd: '9', hours: 'lots' })).toThrow(/budget.hours takes/);
  set(bench, { hours: 'default' });
  expect(bench.run.overrides).toEqual({ 'budget.usd': 5 });
});

test('the stop time leaves a finished run alone, is named, and holds on the second morning too', () => {
  const bench = working({ 'budget.all.stopBy': '07:00' });
  bench.wait(bench.run.budget.stopBy.at - bench.now - 60_000);
  bench.stop();
  const effects = bench.effects.length;
  bench.wait(120_000);
  expect(bench.summary).toMatchObject({ state: 'paused', activity: { values: { time: '07:00' } } });
  expect(bench.effects.slice(effects)).toEqual([]);
  bench.dispatch({ type: 'budget.goOn' });
  expect(bench.summary.state).toBe('idle');
  bench.wait(24 * hour);
  expect(bench.summary.state).toBe('paused');
});
