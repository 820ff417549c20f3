import { estimate, estimateRemaining } from '@core/features/router/difficulty';
import { describe, expect, test } from 'vitest';
import { Bench } from '../../../support/bench';
import { lapsedRun, supplyNotes, tell, warmRun } from '../cache/support';

const balanced = { 'router.strategy': 'balanced' };
const launches = (bench) => bench.effectsOf('agent.launch').map(({ model }) => model);

test.each([
  ['Fix the typo in the header', 'trivial'],
  ['Rename fooBar to fooBaz', 'simple'],
  ['Fix the typo, then implement sign-in', 'standard'],
  ['yes', 'standard'],
  ['ログイン画面を作って', 'standard'],
  ['Explain the deadlock', 'hard'],
  ['A long brief. '.repeat(300), 'hard'],
])('estimates %.40s', (text, difficulty) => expect(estimate(text).difficulty).toBe(difficulty));

test('judges a handoff by its next steps', () => {
  expect(
    estimateRemaining('## Done\nThe migration\n## Next steps\nUpdate the README\n## Traps\nsecurity').difficulty,
  ).toBe('simple');
  expect(estimateRemaining('Some notes', 'Fix the typo').difficulty).toBe('standard');
});

test.each([
  ['balanced', { subagent_type: 'Explore' }, 'haiku'],
  ['balanced', { subagent_type: 'Plan' }, undefined],
  ['balanced', {}, 'sonnet'],
  ['balanced', { subagent_type: 'Explore', model: 'opus' }, undefined],
  ['balanced', { subagent_type: 'fork' }, undefined],
  ['performance', { subagent_type: 'Plan' }, 'opus'],
  ['economy', {}, 'haiku'],
  ['custom', {}, 'fable'],
  ['off', { subagent_type: 'Explore' }, undefined],
])('%s sends subagent %j to %s', (strategy, input, model) => {
  const bench = warmRun(30_000, { 'router.strategy': strategy, 'router.custom.other': 'fable' });
  const { id } = bench.call('Agent', { description: 'Look', ...input });
  expect(bench.answerTo(id).model).toBe(model);
  expect(bench.journal('route').flatMap((route) => (route.subagent ? route.model : []))).toEqual(model ? [model] : []);
});

describe('the conversation', () => {
  function open(options = {}, settings = {}) {
    const bench = new Bench({ ...balanced, ...settings });
    bench.dispatch({ type: 'run.created', options: { args: [], ...options }, prompt: 'Fix the typo' });
    return bench;
  }

  test.each([
    [{}, 'haiku'],
    [{ model: 'opus' }, 'opus'],
    [{ args: ['--model=opus'] }, undefined],
    [{ args: ['--continue'] }, undefined],
  ])('opened with %j starts on %s', (options, model) => expect(launches(open(options))).toEqual([model]));

  test('is left to the cascade', () => expect(open({}, { 'cascade.enabled': true }).journal('route')).toEqual([]));

  test.each([
    ['## Next\nImplement the parser', ['haiku', 'default']],
    ['## Next\nOne more typo', ['haiku']],
  ])('is relaunched at a handoff only for another model: %j', (notes, models) => {
    const bench = open();
    bench.startContext('startup');
    bench.dispatch({ type: 'models.surveyed', ownModel: 'default', routableAgents: [] });
    bench.receive();
    bench.stop();
    bench.dispatch({ type: 'handoff.now' });
    supplyNotes(bench, notes);
    if (bench.run.process.phase === 'stopping') bench.dispatch({ type: 'agent.exited', crashed: false });
    expect(launches(bench)).toEqual(models);
  });

  test('moves on a cold cache, after the question, and sends the prompt once', () => {
    const bench = lapsedRun(120_000, balanced);
    bench.prompt('Fix the typo');
    expect(bench.journal('route')).toEqual([]);
    bench.answer('allow');
    bench.dispatch({ type: 'agent.exited', crashed: false });
    expect(bench.effectsOf('agent.launch').at(-1)).toMatchObject({
      model: 'haiku',
      resume: { sessionId: bench.sessionId },
    });
    bench.startContext('resume', { resumed: { tokens: 120_000, cacheLapsed: true } });
    expect(bench.effectsOf('agent.send')).toMatchObject([{ text: 'Fix the typo' }]);
  });

  test('stays when the cache is warm, the context is large, or the user chose a model', () => {
    const unasked = { ...balanced, 'cache.coldResumeTokens': null };
    const chosen = lapsedRun(50_000, unasked);
    chosen.dispatch({ type: 'model.switched', to: 'claude-fable-5-2' });
    for (const bench of [warmRun(50_000, unasked), lapsedRun(190_000, unasked), chosen]) {
      tell(bench, 'Fix the typo');
      expect([bench.journal('route'), bench.receive()]).toEqual([[], 'Fix the typo']);
    }
  });
});

test('leaves a tier that has no auto mode before its first call runs', () => {
  const bench = new Bench(balanced);
  bench.dispatch({ type: 'run.created', options: { args: [] }, prompt: 'Fix the typo' });
  bench.startContext('startup');
  bench.dispatch({ type: 'models.surveyed', ownModel: 'default', routableAgents: [] });
  bench.dispatch({ type: 'mode.reported', mode: 'manual', asked: 'auto', isChosen: false });
  bench.receive();
  expect(bench.answerTo(bench.call('Bash', { command: 'ls' }).id)).toBeUndefined();
  bench.dispatch({ type: 'agent.exited', crashed: false });
  bench.startContext('resume');
  expect(bench.receive()).toContain('carry on');
  expect(launches(bench)).toEqual(['haiku', 'default']);
});
