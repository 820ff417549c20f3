import { describe, expect, test } from 'vitest';
import { taskListEvents } from '../../../../electron/agents/claude/task-list';
import { askDecision, edit, handOff, plan, working } from '../features/queue/support';

const listOf = (bench) => bench.run.milestones.steps.map(({ id, title, status }) => `${id} ${title} ${status}`);
const first = (bench) => bench.run.milestones.steps[0];

describe('the list', () => {
  test('merges by id, else by title, and keeps what is left out', () => {
    const bench = working();
    plan(
      bench,
      { title: 'Base' },
      { id: 'lamp', title: 'Lamp', status: 'Under way' },
      { title: 'Paint', status: 'pending' },
    );
    plan(bench, { title: ' base. ', status: 'COMPLETED' }, { id: 'lamp', title: 'Lamp and lens' });
    expect(listOf(bench)).toEqual(['m1 Base done', 'lamp Lamp and lens doing', 'm2 Paint todo']);
    expect(bench.journal('milestone').map(({ status }) => status)).toEqual(['todo', 'doing', 'todo', 'done']);
  });

  test('a plan that is numbered anew writes over nothing', () => {
    const bench = working();
    plan(bench, { id: '1', title: 'Base', status: 'done' }, { id: '2', title: 'Lamp' });
    plan(bench, { id: '1', title: 'Lamp', status: 'doing' }, { id: '1', title: 'Paint', status: 'todo' });
    expect(listOf(bench)).toEqual(['1 Base done', '2 Lamp doing', 'm1 Paint todo']);
  });

  test('a bad update changes nothing and says why', () => {
    const bench = working();
    expect(() => plan(bench, { title: 'Base' }, { title: 'Lamp', status: 'soonish' })).toThrow(
      '"soonish" is not a status',
    );
    expect(() => plan(bench, { id: 'nope', status: 'done' })).toThrow('needs a title');
    expect(listOf(bench)).toEqual([]);
  });

  test('past its limit, finished steps make room and open ones never do', () => {
    const bench = working();
    plan(bench, ...Array.from({ length: 200 }, (_, n) => ({ title: `Step ${n}`, status: n === 7 ? 'done' : 'todo' })));
    plan(bench, { title: 'One more' });
    expect(listOf(bench).join()).not.toContain('done');
    expect(() => plan(bench, { title: 'Too many' })).toThrow('at most 200');
  });

  test("the client's task list feeds it, though each session numbers its tasks from 1", () => {
    const bench = working();
    const use = (session_id, tool_name, tool_input, tool_response, agent_id) => {
      for (const event of taskListEvents({ session_id, tool_name, tool_input, tool_response, agent_id }))
        bench.dispatch(event);
    };
    use('a', 'TaskCreate', {}, { task: { id: '1', subject: 'Base' } });
    use('a', 'TaskUpdate', { taskId: '1', status: 'completed' }, { success: true });
    use('a', 'TaskUpdate', { taskId: '1', status: 'deleted' }, { success: true });
    use('b', 'TaskCreate', {}, { task: { id: '1', subject: 'Lamp' } });
    use('b', 'TaskUpdate', { taskId: '1', status: 'in_progress' }, { success: true });
    use('b', 'TaskUpdate', { taskId: '1', status: 'completed' }, { success: false });
    use('b', 'TodoWrite', { todos: [{ content: 'Paint', status: 'pending' }] });
    use('b', 'TodoWrite', { todos: [{ content: 'Own errand', status: 'pending' }] }, {}, 'subagent');
    expect(listOf(bench)).toEqual(['m1 Base done', 'm2 Lamp doing', 'm3 Paint todo']);
  });
});

describe('a fresh context', () => {
  test('replaces the objective only on purpose', () => {
    const bench = working();
    bench.dispatch({ type: 'milestones.update', objective: 'A lighthouse' });
    handOff(bench);
    bench.dispatch({ type: 'milestones.update', objective: 'Carry on from the notes' });
    expect(bench.run.turn.objective).toBe('A lighthouse');
    bench.dispatch({ type: 'milestones.update', objective: 'A harbour', replaceObjective: true });
    expect(bench.run.turn.objective).toBe('A harbour');
  });

  test.each([
    ['a handoff', (bench) => (handOff(bench), bench.receive())],
    ['a clear', (bench) => (bench.stop(), bench.startContext('clear'), bench.prompt('Next'))],
    ['a compaction', (bench) => (bench.startContext('compact'), bench.request('context.compacted', {}))],
  ])('gets the list and the open decisions at once, and once, after %s', (_name, begin) => {
    const bench = working();
    plan(bench, { title: 'Base', status: 'done' }, { title: 'Lamp' });
    askDecision(bench, 'd1', 'Which lamp?');
    const briefings = () =>
      bench.heard.filter((text) => /Build it[^]*\[done\] Base\n.*Lamp[^]*d1: Which lamp\?/.test(text));
    begin(bench);
    expect(briefings()).toHaveLength(1);
    bench.shell('ls');
    expect(briefings()).toHaveLength(1);
  });

  test('gets the open steps first when the list is too long for a hook', () => {
    const bench = working();
    plan(bench, ...Array.from({ length: 199 }, (_, n) => ({ title: `${n}`.padEnd(150, '-'), status: 'done' })), {
      title: 'Lamp',
    });
    bench.startContext('clear');
    bench.prompt('Next');
    expect(bench.heard.at(-1)).toMatch(/\[todo\] Lamp[^]*and \d+ more/);
  });
});

describe('evidence', () => {
  function finished() {
    const bench = working();
    plan(bench, { title: 'Base', status: 'doing' });
    bench.shell('npm run lint');
    edit(bench, 'base.ts');
    bench.shell('npm run build');
    bench.shell('npm run build', { ok: false });
    bench.shell('npm test');
    bench.locateNotes();
    edit(bench, 'NEXT_SESSION_PROMPT.md');
    plan(bench, { title: 'Base', status: 'done' });
    return bench;
  }

  test('is the files, and the checks that passed after the last edit', () => {
    expect(first(finished())).toMatchObject({ files: ['/home/dev/app/base.ts'], checks: [{ command: 'npm test' }] });
  });

  test('goes to a step that was never marked as under way, and not to the next', () => {
    const bench = working();
    edit(bench, 'base.ts');
    bench.shell('npm test');
    plan(bench, { title: 'Base', status: 'done' });
    plan(bench, { title: 'Lamp', status: 'done' });
    expect(bench.run.milestones.steps.map(({ files, checks }) => files.length + checks.length)).toEqual([2, 0]);
  });

  test('is stale from an edit of its files until such a check passes again', () => {
    const bench = finished();
    edit(bench, 'other.ts');
    expect(first(bench).stale).toBeUndefined();
    edit(bench, 'base.ts');
    bench.shell('npm test', { ok: false });
    bench.shell('npm run lint');
    plan(bench, { title: 'Base', status: 'done' });
    expect(first(bench).stale).toBe(true);
    bench.shell('npx vitest run');
    expect(first(bench)).toMatchObject({ stale: undefined, checks: [{ command: 'npx vitest run' }] });
  });

  test('is stale when the files changed on disk, unless a check passed after that', () => {
    const bench = finished();
    const stamp = (value) => bench.dispatch({ type: 'files.stamped', stamps: [{ id: 'm1', stamp: value }] });
    stamp('a');
    bench.shell('npm test');
    stamp('b');
    expect(first(bench).stale).toBeUndefined();
    stamp('c');
    expect(first(bench).stale).toBe(true);
  });
});
