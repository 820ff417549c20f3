import { troubles } from '@core/app/history/attention';
import { notesRecords } from '@core/app/history/handoffs';
import { questOf } from '@core/features/policy/quest';
import { systemPrompt } from '@core/features/policy/system-prompt';
import { answerStyles, frontierMax, introduction, policiesChanged, releaseCheck } from '@core/prompts/policy';
import { defaults } from '@core/settings/schema';
import { describe, expect, test } from 'vitest';
import { seriesOf } from '../../../../../renderer/features/context-chart/series';
import { Bench } from '../../../support/bench';

const entries = (bench) => bench.effectsOf('journal.append').map(({ entry }) => entry);

function change(bench, settings) {
  Object.assign(bench.settings, settings);
  bench.dispatch({ type: 'tick' });
}

/** The notes on policies that ride on one whole turn. */
function notesOfTurn(bench) {
  const before = bench.heard.length;
  bench.prompt('go on');
  bench.shell('ls');
  bench.stop();
  return bench.heard.slice(before).filter((text) => text.includes('policies'));
}

function relaunch(bench, source) {
  bench.dispatch({ type: 'agent.exited', crashed: false });
  bench.dispatch({ type: 'run.resume' });
  bench.startContext(source);
}

describe('policies', () => {
  const note = [policiesChanged([frontierMax])];

  test('the system prompt holds those that are on', () => {
    expect(systemPrompt(defaults)).toBe(introduction);
    const settings = { ...defaults, 'policy.releaseCheck': true, 'answers.style': 'brief' };
    expect(systemPrompt(settings)).toBe([introduction, releaseCheck, answerStyles.brief].join('\n\n'));
  });

  test('one that is on at launch needs no note, until it is turned off', () => {
    const bench = Bench.started({ 'policy.frontier': true });
    expect(notesOfTurn(bench)).toEqual([]);
    change(bench, { 'policy.frontier': false });
    expect(notesOfTurn(bench)).toEqual([policiesChanged([])]);
  });

  test('a change starts no turn, and is told once in each context whose system prompt lacks it', () => {
    const bench = Bench.started();
    change(bench, { 'policy.frontier': true });
    expect(bench.effectsOf('agent.send')).toEqual([]);
    expect([notesOfTurn(bench), notesOfTurn(bench)]).toEqual([note, []]);
    for (const source of ['clear', 'compact']) {
      bench.startContext(source);
      expect([notesOfTurn(bench), notesOfTurn(bench)]).toEqual([note, []]);
    }
    relaunch(bench, 'resume');
    expect(notesOfTurn(bench)).toEqual([]);
    bench.startContext('clear');
    expect(notesOfTurn(bench)).toEqual([]);
  });

  test('a change made while the run was ended reaches the resumed conversation', () => {
    const bench = Bench.started();
    notesOfTurn(bench);
    bench.crash();
    change(bench, { 'policy.frontier': true });
    relaunch(bench, 'resume');
    expect(notesOfTurn(bench)).toEqual(note);
  });

  test('a change that is taken back before the next request is never told', () => {
    const bench = Bench.started();
    change(bench, { 'answers.style': 'quest' });
    change(bench, { 'answers.style': 'standard' });
    expect(notesOfTurn(bench)).toEqual([]);
  });
});

describe('standby', () => {
  test('automation stands by beside the mod, says so once, and is back without it', () => {
    const bench = Bench.started();
    for (const _launch of [1, 2]) bench.dispatch({ type: 'mods.listed', names: ['linter', 'project-sentinel'] });
    expect(bench.journal('notice').filter(({ text }) => text.text.includes('stands by'))).toHaveLength(1);
    bench.prompt('work');
    bench.respond(350_000);
    expect(bench.run.renewal.current).toBeUndefined();
    expect(bench.answerTo(bench.call('Bash', { command: 'git reset --hard' }).id).outcome).toBe('denied');
    bench.dispatch({ type: 'mods.listed', names: ['control-room-themes'] });
    expect(bench.run.overrides).toEqual({});
    expect(bench.run.renewal.current).toBeDefined();
  });

  test('a launch without the bridge ends it', () => {
    const bench = Bench.started();
    bench.dispatch({ type: 'mods.listed', names: ['control-room'] });
    change(bench, { 'bridge.enabled': false });
    relaunch(bench, 'startup');
    expect(bench.run.overrides).toEqual({});
  });
});

describe('what is read from the journal', () => {
  test('repeating a check or a milestone earns no more XP', () => {
    const bench = Bench.started();
    bench.prompt('work');
    for (const command of ['npm test', 'npm test', 'npm test -- again']) bench.shell(command);
    bench.shell('npm run build', { ok: false });
    expect(questOf(entries(bench))).toMatchObject({ xp: 20, level: 1 });
    bench.finish(bench.call('Write', { file_path: '/home/dev/app/a.ts', content: '' }));
    bench.shell('npm test');
    const steps = ['done', 'todo', 'done'].map((status) => ({ kind: 'milestone', id: '1', title: 'Ship', status }));
    expect(questOf([...entries(bench), ...steps])).toMatchObject({ xp: 140, level: 2, from: 100, to: 300 });
  });

  test('notes count as delivered once they arrive, and as resumed once the model responds', () => {
    const bench = Bench.started();
    const latest = () => notesRecords(entries(bench));
    bench.prompt('work');
    bench.respond(300_000);
    bench.shell('ls');
    bench.writeNotes('Next: paint\nSTATUS: continue');
    bench.stop();
    bench.startContext('clear');
    expect(latest()).toMatchObject([{ number: 1, text: expect.stringContaining('paint'), received: false }]);
    bench.receive();
    expect(latest()).toMatchObject([{ received: true, resumed: false }]);
    bench.respond(20_000);
    expect(latest()).toMatchObject([{ received: true, resumed: true }]);
  });

  test('a failure needs a look until the same call succeeds', () => {
    const bench = Bench.started();
    bench.prompt('work');
    for (const command of ['make a', 'make b', 'make b']) bench.shell(command, { ok: false });
    bench.shell('make a');
    expect(troubles(bench.journal('tool'))).toMatchObject([{ times: 2, latest: { summary: 'make b' } }]);
  });

  test('the chart of a long run is thinned, and keeps its peak', () => {
    const readings = Array.from({ length: 100_000 }, (_, at) => ({
      kind: 'reading',
      at,
      tokens: at === 54_321 ? 900_000 : at % 977,
    }));
    const { points, peak, marks } = seriesOf(readings.toSpliced(54_322, 0, { kind: 'handoff', number: 1 }));
    expect(points.length).toBeLessThan(810);
    expect([peak, marks[0].tokens]).toEqual([900_000, 900_000]);
  });
});
