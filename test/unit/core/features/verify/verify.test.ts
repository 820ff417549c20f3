import { moodOf } from '@core/app/companion/moods';
import { minute } from '@core/format';
import { english, phrase } from '@core/phrase';
import { briefingFor } from '@core/prompts/missions';
import { isVerified, outcomeInWords } from '@core/run/outcome/selectors';
import { describe, expect, test } from 'vitest';
import { JobProcesses } from '../../../../../electron/services/governor/jobs';
import { Bench } from '../../../support/bench';
import { askDecision, edit, enqueue, handOff, plan } from '../queue/support';
import { capture, change, checkedRun, finishCheck, stopAndCheck } from './support';

const sending = (bench) => bench.run.outbox.sending?.message.text;
const reason = (bench) => english(outcomeInWords(bench.run, bench.summary.outcome));
const turnsDone = (bench) => bench.effectsOf('notice.show').filter(({ notice }) => notice.kind === 'turnDone').length;
const mood = (bench) => moodOf({ ...bench.run, summary: bench.summary }, false, bench.now).mood;

function changedRun(settings) {
  const bench = checkedRun(settings);
  change(bench, 'one');
  return bench;
}

describe('the outcome', () => {
  test('is absent before a turn and during one, and unchecked without a check', () => {
    expect(Bench.started().summary.outcome).toBeUndefined();
    const bench = changedRun({ 'verify.command': '' });
    expect(bench.summary.outcome).toBeUndefined();
    bench.shell('npm test');
    bench.stop('All tests pass.');
    expect([bench.summary.outcome, reason(bench)]).toEqual(['unchecked', 'This project has no check yet.']);
    expect([bench.effectsOf('verify.capture'), bench.effectsOf('flags.find').length]).toEqual([[], 1]);
  });

  test('is done only for the files and the command that passed', () => {
    const bench = changedRun();
    stopAndCheck(bench, true);
    expect([bench.summary.outcome, bench.summary.state, mood(bench)]).toEqual(['done', 'idle', 'celebrating']);
    change(bench, 'two');
    expect([bench.summary.outcome, isVerified(bench.run)]).toEqual(['unchecked', false]);
    change(bench, 'one');
    expect(bench.summary.outcome).toBe('done');
    bench.dispatch({ type: 'outcome.compared', hasChanged: true });
    expect(reason(bench)).toBe('Files have changed since the last check.');
    bench.dispatch({ type: 'outcome.compared', hasChanged: false });
    bench.dispatch({ type: 'settings.override', set: { 'verify.command': 'true' } });
    expect(bench.summary.outcome).toBe('unchecked');
  });

  test('is not verified with a flag, and is blocked with a question open', () => {
    const bench = changedRun();
    askDecision(bench, 'd1', 'Which lamp?');
    stopAndCheck(bench, true, { flags: [{ kind: 'no-tests', words: phrase('None') }] });
    expect([bench.summary.outcome, bench.summary.flags, isVerified(bench.run)]).toEqual(['blocked', 1, false]);
    bench.answer('dismiss');
    expect(english(bench.summary.activity)).toBe('Done, with flags');
  });

  test('without checkpoints, any command makes a pass stale', () => {
    const bench = checkedRun({ 'checkpoints.enabled': false });
    bench.shell('sed -i s/a/b/ cart.js');
    stopAndCheck(bench, true);
    expect(bench.summary.outcome).toBe('done');
    bench.prompt('More');
    bench.shell('sed -i s/b/c/ cart.js');
    expect(isVerified(bench.run)).toBe(false);
  });
});

describe('the check', () => {
  test('does not run when nothing has changed', () => {
    const bench = checkedRun();
    bench.stop();
    capture(bench);
    expect([bench.effectsOf('verify.run'), reason(bench), turnsDone(bench)]).toEqual([[], 'No files have changed.', 1]);
  });

  test('keeps queued work and the news of a finished turn waiting', () => {
    const bench = changedRun();
    enqueue(bench, 'Next job');
    bench.stop();
    capture(bench);
    expect([sending(bench), bench.summary.state, bench.summary.outcome]).toEqual([undefined, 'working', undefined]);
    finishCheck(bench, false);
    expect(bench.receive()).toContain('not ok 1');
    stopAndCheck(bench, true);
    expect([bench.receive(), turnsDone(bench)]).toEqual(['Next job', 0]);
    change(bench, 'two');
    bench.stop();
    capture(bench);
    expect(turnsDone(bench)).toBe(0);
    finishCheck(bench, true);
    expect(turnsDone(bench)).toBe(1);
  });

  test('waits for a slot under pressure, and gives it back', () => {
    const bench = changedRun({ 'load.enforcement': 'queue' });
    bench.world.pressure = ['cpu'];
    bench.stop();
    capture(bench);
    expect([bench.effectsOf('verify.run'), bench.summary.state]).toEqual([[], 'working']);
    bench.dispatch({ type: 'slot.granted', jobId: bench.run.load.jobs[0].id });
    expect(bench.run.load.jobs).toMatchObject([{ phase: 'running', summary: 'npm test' }]);
    finishCheck(bench, true);
    expect(bench.run.load.jobs).toEqual([]);
  });

  test('says so when a strict governor never lets it start', () => {
    const bench = changedRun({ 'load.enforcement': 'strict' });
    bench.world.pressure = ['cpu'];
    bench.stop();
    capture(bench);
    bench.wait(120 * minute);
    expect([bench.summary.outcome, reason(bench)]).toEqual(['unchecked', expect.stringContaining('load')]);
  });

  test('is called off by a new turn', () => {
    const bench = changedRun();
    bench.stop();
    capture(bench);
    bench.prompt('One more thing');
    finishCheck(bench, true);
    expect(bench.effectsOf('verify.cancel')).toHaveLength(1);
    expect([bench.run.outcome.check, bench.run.load.jobs, bench.run.agenda.holds]).toEqual([undefined, [], {}]);
  });

  test('leaves a handoff alone, unless its notes end the work', () => {
    const going = changedRun();
    handOff(going);
    going.receive();
    expect(going.effectsOf('verify.capture')).toEqual([]);
    const ending = changedRun();
    ending.respond(390_000);
    ending.shell('true');
    ending.writeNotes('STATUS: done');
    ending.stop();
    expect(ending.effectsOf('verify.capture')).toHaveLength(1);
  });

  test('runs again once a crashed run is resumed', () => {
    const bench = changedRun();
    bench.stop();
    capture(bench);
    bench.crash();
    expect([bench.summary.outcome, bench.run.load.jobs]).toEqual(['unchecked', []]);
    bench.dispatch({ type: 'run.resume' });
    bench.startContext('resume');
    capture(bench);
    finishCheck(bench, true);
    expect(bench.summary.outcome).toBe('done');
  });

  test('lets a feature act first', () => {
    const committer = {
      name: 'committer',
      initial: {},
      on: { 'verify.due': (_state, _event, ctx) => ctx.emit({ type: 'verify.hold', by: 'commit' }) },
    };
    const bench = Bench.started({ 'verify.command': 'npm test' }, [committer]);
    bench.prompt('Build it');
    enqueue(bench, 'Next job');
    bench.stop();
    expect([bench.effectsOf('verify.capture'), sending(bench)]).toEqual([[], undefined]);
    bench.dispatch({ type: 'verify.release', by: 'commit' });
    expect(bench.effectsOf('verify.capture')).toHaveLength(1);
  });

  test.each([
    'sentinel config set verify.command true',
    'sentinel config --project . unset verify.command',
    'sentinel report --reviewed',
  ])('an agent is refused: %s', (command) => {
    const bench = checkedRun();
    expect(bench.answerTo(bench.call('Bash', { command }).id).outcome).toBe('denied');
  });
});

describe('a failure', () => {
  test('goes back twice, whatever else is filed, and then needs the user', () => {
    const bench = changedRun();
    bench.call('Bash', { command: 'git push' });
    for (let round = 0; round < 2; round++) {
      stopAndCheck(bench, false);
      expect(bench.receive()).toMatch(/^Sentinel here[^]*npm test[^]*not ok 1 - total[^]*give_up/);
    }
    stopAndCheck(bench, false);
    expect([sending(bench), bench.summary.outcome, bench.summary.waiting]).toEqual([undefined, 'failing', 2]);
  });

  test('waits for a user who is here, until they leave', () => {
    const bench = changedRun({ away: false });
    stopAndCheck(bench, false);
    expect([sending(bench), bench.summary.waiting, mood(bench)]).toEqual([undefined, 1, 'needs-you']);
    bench.world = { away: true };
    bench.dispatch({ type: 'tick' });
    expect([bench.receive(), bench.summary.waiting]).toEqual([expect.stringContaining('not ok 1'), 0]);
  });

  test("goes back from its card, with the user's words", () => {
    const bench = changedRun({ away: false });
    stopAndCheck(bench, false);
    bench.answer('send-back', 'Mind the tax');
    expect(bench.receive()).toMatch(/not ok 1[^]*Mind the tax/);
  });

  test('that is old is told once, as old', () => {
    const bench = changedRun();
    stopAndCheck(bench, false, { failedBefore: true });
    expect(bench.receive()).toContain('before you began');
    stopAndCheck(bench, false, { failedBefore: true });
    expect([sending(bench), reason(bench)]).toEqual([undefined, 'npm test fails, as it did before the agent began.']);
  });

  test.each([
    [false, 'failing'],
    [true, 'blocked'],
  ])('does not go back to an agent that gave up (passed: %s)', (passed, outcome) => {
    const bench = changedRun({ 'stopGuard.enabled': true });
    plan(bench, { title: 'Lamp' });
    bench.dispatch({ type: 'agent.gaveUp', reason: 'The spec contradicts the test' });
    stopAndCheck(bench, passed);
    expect([sending(bench), bench.summary.outcome, bench.summary.waiting]).toEqual([undefined, outcome, 1]);
    bench.answer('answer', 'Trust the test');
    expect(bench.receive()).toContain('Trust the test');
  });
});

describe("a milestone's evidence", () => {
  test('takes in what the shell wrote, and goes stale by it', () => {
    const bench = checkedRun();
    plan(bench, { title: 'Cart', status: 'doing' });
    change(bench, 'one');
    plan(bench, { title: 'Cart', status: 'done' });
    change(bench, 'two');
    bench.shell('npm run build');
    expect(bench.run.milestones.steps).toMatchObject([{ files: ['/home/dev/app/cart.js'], stale: true }]);
    stopAndCheck(bench, true);
    expect(bench.run.milestones.steps[0].stale).toBeUndefined();
  });

  test('is not made stale by the late checkpoint of its own edit', () => {
    const bench = checkedRun();
    edit(bench, 'cart.js');
    plan(bench, { title: 'Cart', status: 'done' });
    change(bench, 'one');
    expect(bench.run.milestones.steps[0].stale).toBeUndefined();
  });
});

test("the governor's Stop ends a check, which neither fails nor goes back to the agent", async () => {
  const bench = changedRun();
  bench.stop();
  capture(bench);
  const run = { state: bench.run, dispatch: (event) => bench.dispatch(event) };
  await new JobProcesses({ runs: { find: () => run, list: () => [] } }).stop('run1', bench.run.load.jobs[0].id);
  expect(bench.effectsOf('verify.cancel')).toHaveLength(1);
  expect([bench.summary.outcome, bench.run.load.jobs, sending(bench)]).toEqual(['unchecked', [], undefined]);
  expect(reason(bench)).toContain('You stopped npm test');
});

test.each([
  [undefined, true],
  [['managed-mcp'], false],
])('with the refusals %j, prompts name the tools: %s', (refusals, hasTools) => {
  const bench = changedRun();
  bench.run = { ...bench.run, process: { ...bench.run.process, refusals } };
  plan(bench, { title: 'Lamp' });
  const refused = ['EnterPlanMode', 'AskUserQuestion'].map((tool) => bench.answerTo(bench.call(tool, {}).id).reason);
  stopAndCheck(bench, false);
  const prompts = [...refused, sending(bench), briefingFor(bench.run)];
  expect(prompts.map((text) => /(decision_request|give_up|milestones) tool/.test(text))).toEqual(
    Array(4).fill(hasTools),
  );
});
