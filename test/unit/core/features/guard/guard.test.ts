import { describe, expect, test } from 'vitest';
import { change, outcomeOf, outcomes, run, working } from './support';

describe('categories', () => {
  test('a harmless call passes without a trace, and a denied one says why', () => {
    const bench = working();
    expect(outcomeOf(bench, run(bench, 'ls'))).toBe('passed');
    const reset = run(bench, 'git push; git reset --hard', 'agent1');
    expect(bench.answerTo(reset.id)).toMatchObject({
      outcome: 'denied',
      reason: expect.stringContaining('Discards uncommitted work'),
    });
    expect(bench.journal('verdict')).toMatchObject([
      { callId: reset.id, category: 'rewrite', verdict: 'deny', outcome: 'denied' },
    ]);
    expect(bench.run.inbox.items).toEqual([]);
  });

  test('an ask waits for ever, marks its deciding part, and is allowed once', () => {
    const bench = working();
    const push = run(bench, 'ls && git push');
    bench.wait(86_400_000);
    expect(outcomeOf(bench, push)).toBeUndefined();
    const [{ quote, options }] = bench.run.inbox.items;
    expect(quote.text.slice(quote.span.start, quote.span.end)).toBe('git push');
    expect(options.map(({ id }) => id)).toEqual(['allow', 'allow-category', 'deny']);
    bench.answer('allow');
    expect(outcomeOf(bench, push)).toBe('allowed');
    expect(outcomeOf(bench, run(bench, 'ls && git push'))).toBeUndefined();
    bench.answer('deny', 'Open a pull request');
    expect(bench.effectsOf('gate.answer').at(-1).answer.reason).toContain('Open a pull request');
    expect(outcomes(bench)).toEqual(['allowed', 'declined']);
  });

  test('a grant releases other held calls without approving them, until it is revoked', () => {
    const bench = working();
    const calls = [run(bench, 'git push'), run(bench, 'git push origin x', 'agent1')];
    bench.answer('allow-category');
    calls.push(run(bench, 'git push'));
    expect(calls.map((call) => outcomeOf(bench, call))).toEqual(['allowed', 'passed', 'passed']);
    bench.dispatch({ type: 'guard.revoke', category: 'push' });
    expect(outcomeOf(bench, run(bench, 'git push'))).toBeUndefined();
  });

  test('a grant for one category lets no other through, and never lifts a denial', () => {
    const bench = working();
    const both = run(bench, 'rm a.txt && git push');
    const [first] = bench.run.inbox.items;
    bench.answer('allow-category');
    expect(outcomeOf(bench, both)).toBeUndefined();
    expect(() => bench.dispatch({ type: 'inbox.answer', itemId: first.id, option: 'allow' })).toThrow('no longer open');
    bench.answer('allow');
    expect(outcomeOf(bench, both)).toBe('allowed');
    change(bench, { 'permissions.push': 'deny' });
    expect(outcomeOf(bench, run(bench, 'git push'))).toBe('denied');
  });

  test('what cannot be read asks, and cannot be granted', () => {
    const bench = working();
    run(bench, 'echo "open');
    expect(bench.run.inbox.items[0].options.map(({ id }) => id)).toEqual(['allow', 'deny']);
  });

  test.each([
    ['deny', 'denied', 'denied'],
    ['default', 'passed', 'withdrawn'],
  ])('changing the setting to %s applies to a held call', (setting, outcome, recorded) => {
    const bench = working();
    const push = run(bench, 'git push');
    change(bench, { 'permissions.push': setting });
    expect([outcomeOf(bench, push), outcomes(bench), bench.run.inbox.items]).toEqual([outcome, [recorded], []]);
  });

  test.each([
    ['Esc', (bench, gate) => bench.dispatch({ type: 'gate.abandon', gate })],
    ['an exit', (bench) => bench.dispatch({ type: 'agent.exited', code: 0, crashed: false })],
    ['a crash', (bench) => bench.crash()],
  ])('%s withdraws the card', (_name, end) => {
    const bench = working();
    end(bench, run(bench, 'git push').id);
    expect(outcomes(bench)).toEqual(['withdrawn']);
    expect(bench.run.inbox.items.filter(({ kind }) => kind === 'approval')).toEqual([]);
  });

  test("the notes and Sentinel's own tools are never stopped", () => {
    const bench = working({
      'permissions.edit': 'deny',
      'permissions.rules': [{ match: 'mcp__*', category: 'dangerous' }],
    });
    bench.locateNotes();
    const write = (name) => outcomeOf(bench, bench.call('Write', { file_path: `/home/dev/app/${name}` }));
    expect([write('NEXT_SESSION_PROMPT.md'), write('src/NEXT_SESSION_PROMPT.md')]).toEqual(['allowed', 'denied']);
    expect(outcomeOf(bench, bench.call('mcp__sentinel__milestones', {}))).toBe('passed');
    expect(outcomeOf(bench, bench.call('mcp__other__milestones', {}))).toBe('denied');
  });
});

describe("the agent's own prompts", () => {
  const prompted = (bench, call) => bench.request('permission.requested', { call });

  test('are answered from the inbox', () => {
    const bench = working();
    const gate = prompted(bench, run(bench, 'touch a'));
    expect(bench.summary.state).toBe('needs-you');
    bench.answer('allow');
    expect(outcomeOf(bench, gate)).toBe('allowed');
  });

  test('count as allowed when the terminal lets the call run', () => {
    const bench = working();
    const call = run(bench, 'touch a');
    prompted(bench, call);
    bench.finish(call);
    expect([outcomes(bench), bench.run.inbox.items]).toEqual([['allowed'], []]);
  });

  test('do not repeat a question about the same call, but a grant does not answer them', () => {
    const bench = working();
    const push = run(bench, 'git push');
    bench.answer('allow-category');
    expect(outcomeOf(bench, prompted(bench, push))).toBe('allowed');
    bench.finish(push);
    expect(outcomeOf(bench, prompted(bench, run(bench, 'git push')))).toBeUndefined();
  });

  test.each([
    ['the call finishes', (bench, call) => bench.dispatch({ type: 'tool.finished', call, ok: true, output: '' })],
    ['its batch settles', (bench) => bench.request('tools.settled', { callIds: [] })],
    ['the turn ends', (bench) => bench.dispatch({ type: 'turn.interrupted' })],
  ])("are withdrawn when %s, while a subagent's stays", (_name, end) => {
    const bench = working();
    const call = run(bench, 'touch a');
    const gates = [prompted(bench, call), prompted(bench, run(bench, 'touch b', 'agent1'))];
    end(bench, call);
    expect(gates.map((gate) => outcomeOf(bench, gate))).toEqual(['abandoned', undefined]);
    expect(bench.run.inbox.items).toHaveLength(1);
  });

  test.each(['AskUserQuestion', 'ExitPlanMode'])('%s leads to the terminal', (tool) => {
    const bench = working();
    const call = bench.call(tool, { questions: [{ question: 'Which?' }] });
    prompted(bench, call);
    bench.dispatch({ type: 'input.needed', message: 'Input' });
    expect(bench.run.inbox.items).toMatchObject([{ kind: 'attention', options: [] }]);
    bench.finish(call);
    expect(bench.run.inbox.items).toEqual([]);
  });

  test('a call for input lasts until the agent moves on', () => {
    const bench = working();
    bench.dispatch({ type: 'input.needed', message: 'A server asks' });
    expect(bench.summary.state).toBe('needs-you');
    bench.shell('ls');
    expect(bench.run.inbox.items).toEqual([]);
  });
});
