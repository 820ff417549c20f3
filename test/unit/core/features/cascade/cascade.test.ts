import { phrase } from '@core/phrase';
import { describe, expect, it } from 'vitest';
import { Bench } from '../../../support/bench';

const [opus46, opus45, gemini] = ['claude-opus-4-6', 'claude-opus-4-5', 'gemini-2.5-pro'];
const noHooks = { unguarded: phrase('No hooks.') };

class Chain extends Bench {
  constructor(settings = {}, options = {}) {
    super({ 'cascade.enabled': true, ...settings });
    this.dispatch({ type: 'run.created', options: { args: [], ...options }, prompt: 'Build it' });
  }

  get launched() {
    return this.effectsOf('agent.launch').map(({ model }) => model);
  }

  report(fields) {
    super.report({ ...fields, model: this.run.process.target.model, window: 200_000 });
  }

  /** The agent starts, and gets its first prompt. */
  start(source = 'startup') {
    this.startContext(source);
    return this.receive();
  }

  exit(crashed = false) {
    this.dispatch({ type: 'agent.exited', crashed });
  }

  /** Fills the context and writes the notes, up to the exit of the process. */
  handOff(tokens = 160_000) {
    this.respond(10_000);
    this.respond(tokens);
    this.shell('ls');
    this.writeNotes(`NOTES of ${this.launched.at(-1)}\nSTATUS: continue`);
    this.stop();
    this.exit();
  }

  inspect(found = {}) {
    this.dispatch({ type: 'gemini.inspected', gate: this.effectsOf('gemini.inspect').at(-1).gate, ...found });
  }

  static beforeGemini() {
    const chain = new Chain({}, { model: opus45 });
    chain.start();
    chain.handOff();
    return chain;
  }

  /** Lets the launched step start, and checks that it is given the notes once. */
  expectOneContinuation(from) {
    expect(this.start()).toMatch(new RegExp(`Build it[^]*NOTES of ${from}`));
    this.respond(10_000);
    this.stop();
    expect(this.run.outbox).toMatchObject({ waiting: [], sending: undefined });
    expect(this.run.cascade).toMatchObject({ trial: undefined, unanswered: [] });
  }
}

describe('the chain', () => {
  it('goes down and back to the top without a question, and records why', () => {
    const chain = new Chain();
    for (const step of [0, 1, 2]) {
      chain.start();
      chain.handOff();
      if (step === 1) chain.inspect();
    }
    chain.expectOneContinuation(gemini);
    expect(chain.launched).toEqual([opus46, opus45, gemini, opus46]);
    expect(chain.journal('cascade').map(({ model }) => model)).toEqual(chain.launched);
    expect(chain.journal('question')).toEqual([]);
  });

  it.each([
    [{ model: 'claude-opus-4-5-20251101[1m]' }, 'claude-opus-4-5-20251101[1m]', 'gemini'],
    [{ args: [`--model=${opus45}`] }, opus45, 'gemini'],
    [{ model: 'sonnet' }, 'sonnet', opus46],
  ])('keeps the model named by %j', (options, first, then) => {
    const chain = new Chain({}, options);
    chain.start();
    chain.handOff();
    expect(chain.launched[0]).toBe(first);
    expect(chain.run.cascade.trial.model).toContain(then);
  });

  it("imposes the step's threshold, and lifts it when turned off", () => {
    const steps = [{ agent: 'claude', model: opus46, threshold: { percent: 30 } }];
    const chain = new Chain({ 'cascade.steps': steps, 'autopilot.enabled': false });
    chain.start();
    expect(chain.summary.handoffPercent).toBe(30);
    chain.dispatch({ type: 'settings.override', set: { 'cascade.enabled': false } });
    chain.dispatch({ type: 'tick' });
    expect(chain.summary.handoffPercent).toBeUndefined();
  });

  it('returns from Gemini to Claude Code once turned off', () => {
    const chain = Chain.beforeGemini();
    chain.inspect();
    chain.start();
    chain.settings['cascade.enabled'] = false;
    chain.handOff();
    expect(chain.effectsOf('agent.launch').at(-1)).toMatchObject({ agent: 'claude', model: opus45 });
  });

  it('takes the chosen step after the app died between two steps', () => {
    const chain = Chain.beforeGemini();
    chain.crash();
    chain.dispatch({ type: 'run.resume' });
    chain.inspect();
    expect(chain.launched.at(-1)).toBe(gemini);
    chain.expectOneContinuation(opus45);
  });
});

describe('an unavailable step', () => {
  const failures = {
    'cannot be started': (chain) => chain.dispatch({ type: 'agent.unavailable', reason: phrase('Gone.') }),
    'exits at its start': (chain) => chain.exit(true),
    'never reports in': (chain) => (chain.wait(120_000), chain.exit()),
    'exits before its prompt arrives': (chain) => (chain.startContext('startup'), chain.exit(true)),
    'exits after its prompt arrived': (chain) => (chain.start(), chain.exit(true)),
    'exits and loses its prompt': (chain) => (chain.start(), (chain.heard = []), chain.exit(true)),
    'fails its first request': (chain) => {
      chain.start();
      chain.dispatch({ type: 'turn.failed', error: 'unknown', message: 'No access.' });
      chain.exit();
    },
    'waits at a dialog while the user is away': (chain) => {
      chain.world = { away: true };
      chain.startContext('startup');
      chain.wait(120_000);
      chain.exit();
    },
  };

  it.each(Object.entries(failures))('is skipped if it %s', (_name, fail) => {
    const chain = Chain.beforeGemini();
    chain.inspect();
    fail(chain);
    expect(chain.launched).toEqual([opus45, gemini, opus46]);
    chain.expectOneContinuation(opus45);
    expect(Object.keys(chain.run.cascade.skipped)).toEqual([gemini]);
    expect(chain.summary.handoffs).toBe(1);
  });

  it("ends on Claude Code's default model when no step is left", () => {
    const chain = new Chain();
    for (const _step of [0, 1]) {
      chain.start();
      chain.dispatch({ type: 'turn.failed', error: 'model_not_found', message: '' });
      chain.exit();
    }
    chain.inspect({ missing: phrase('Gone.') });
    expect(chain.start()).toBe('Build it');
    chain.dispatch({ type: 'turn.failed', error: 'model_not_found', message: '' });
    expect(chain.launched).toEqual([opus46, opus45, 'default']);
    expect(chain.run.process.phase).toBe('running');
  });

  it.each([
    [
      'a usage limit',
      (chain) => (chain.start(), chain.dispatch({ type: 'turn.failed', error: 'rate_limit', message: '' })),
    ],
    ["the run's own arguments", (chain) => chain.exit(true)],
    ['a stop', (chain) => (chain.dispatch({ type: 'run.stop' }), chain.exit(true))],
  ])('is not concluded from %s', (_name, act) => {
    const chain = new Chain();
    act(chain);
    expect(chain.run.cascade.skipped).toEqual({});
  });
});

describe('an unguarded step', () => {
  it.each([
    ['unguarded', gemini],
    ['skip', opus46],
  ])('waits for the answer %s', (option, model) => {
    const chain = Chain.beforeGemini();
    chain.inspect(noHooks);
    chain.wait(600_000);
    expect(chain.launched).toEqual([opus45]);
    chain.answer(option);
    expect(chain.launched).toEqual([opus45, model]);
  });

  it('is skipped when the user leaves', () => {
    const chain = Chain.beforeGemini();
    chain.inspect(noHooks);
    chain.world = { away: true };
    chain.dispatch({ type: 'tick' });
    expect(chain.run.inbox.items).toEqual([]);
    expect(chain.launched).toEqual([opus45, opus46]);
  });
});

describe('a switch in place', () => {
  function atThreshold(inPlace, window) {
    const chain = new Chain({ 'cascade.inPlace': inPlace });
    chain.world = { stepWindows: { [opus45]: window } };
    chain.start();
    chain.handOff();
    return chain;
  }

  it.each([
    [false, 400_000],
    [true, 250_000],
    [true, undefined],
  ])('is a handoff with inPlace %s and a window of %s', (inPlace, window) => {
    expect(atThreshold(inPlace, window).effectsOf('agent.launch').at(-1)).toMatchObject({
      model: opus45,
      resume: undefined,
    });
  });

  it('keeps the conversation, and starts no handoff on the old window', () => {
    const chain = atThreshold(true, 400_000);
    const { sessionId } = chain;
    expect(chain.effectsOf('agent.launch').at(-1)).toMatchObject({ model: opus45, resume: { sessionId } });
    chain.dispatch({ type: 'context.started', sessionId, source: 'resume', cwd: '/', transcript: '/t' });
    expect(chain.run.renewal.current).toBeUndefined();
    expect(chain.receive()).toContain('goes on with another model');
  });

  it('is skipped even if its first request was for notes, and loses no message', () => {
    const chain = atThreshold(true, 400_000);
    chain.dispatch({
      type: 'context.started',
      sessionId: chain.sessionId,
      source: 'resume',
      cwd: '/',
      transcript: '/t',
    });
    chain.dispatch({ type: 'queue.add', text: 'THE MISSION', when: 'next' });
    chain.receive();
    chain.shell('ls');
    chain.dispatch({ type: 'handoff.now' });
    chain.dispatch({ type: 'turn.failed', error: 'model_not_found', message: '' });
    chain.exit();
    chain.inspect();
    expect(chain.start()).toContain(`NOTES of ${opus46}`);
    expect(chain.heard.at(-1)).toContain('THE MISSION');
    expect(chain.run.renewal.current).toBeUndefined();
  });

  it('gives the notes to the step after it if the model is refused', () => {
    const chain = atThreshold(true, 400_000);
    chain.dispatch({
      type: 'context.started',
      sessionId: chain.sessionId,
      source: 'resume',
      cwd: '/',
      transcript: '/t',
    });
    chain.receive();
    chain.dispatch({ type: 'turn.failed', error: 'model_not_found', message: '' });
    chain.exit();
    chain.inspect();
    chain.expectOneContinuation(opus46);
  });
});

describe('a limit on one family of models', () => {
  function limited(steps, message = "You've hit your Opus limit · resets Mon 3pm") {
    const chain = new Chain(steps && { 'cascade.steps': steps.map((model) => ({ agent: 'claude', model })) });
    chain.start();
    chain.respond(10_000);
    chain.dispatch({ type: 'turn.failed', error: 'rate_limit', message });
    if (chain.run.process.phase === 'stopping') chain.exit();
    return chain;
  }

  it('takes the conversation past every step of that family', () => {
    const chain = limited([opus46, opus45, 'claude-sonnet-5-6']);
    expect(chain.effectsOf('agent.launch').at(-1)).toMatchObject({ model: 'claude-sonnet-5-6', resume: {} });
    expect(chain.start('resume')).toContain('Carry on');
  });

  it("gives Gemini the user's words, and nothing else to answer", () => {
    const chain = limited();
    chain.inspect();
    expect(chain.start()).toMatch(/cut off[^]*Build it/);
    expect(chain.run.outbox.waiting).toEqual([]);
  });

  it('keeps the conversation and waits if no other step can run', () => {
    const chain = limited();
    chain.inspect({ missing: phrase('Not found.') });
    expect(chain.effectsOf('agent.launch').at(-1).resume).toBeDefined();
    chain.start('resume');
    chain.dispatch({ type: 'turn.failed', error: 'rate_limit', message: "You've hit your Opus limit" });
    expect([chain.launched, chain.summary.state]).toEqual([[opus46, 'default'], 'paused']);
  });

  it('is not a limit on the whole plan', () => {
    expect(limited(undefined, "You've hit your weekly limit").summary.state).toBe('paused');
  });
});

describe('a step with no auto mode', () => {
  function manual(settings) {
    const chain = new Chain(settings, { model: opus45 });
    chain.start();
    chain.dispatch({ type: 'mode.reported', mode: 'manual', asked: 'auto', isChosen: false });
    chain.respond(10_000);
    expect(chain.run.renewal.current).toBeUndefined();
    chain.world = { away: true };
    chain.dispatch({ type: 'tick' });
    return chain;
  }

  it('hands off once the user has left', () => expect(manual().run.renewal.current.cause).toBe('cascade'));

  it('stays under the permit, if that has a sandbox', () => {
    const chain = manual({ 'permit.enabled': true });
    expect(chain.run.renewal.current).toBeUndefined();
    chain.dispatch({ type: 'sandbox.probed', lack: phrase('No bubblewrap.') });
    expect(chain.run.renewal.current.cause).toBe('cascade');
  });
});

it("tells a stuck step's successor which messages were answered already", () => {
  const chain = Chain.beforeGemini();
  chain.inspect();
  chain.expectOneContinuation(opus45);
  chain.prompt('Add a lamp');
  chain.stop();
  chain.prompt('Add a shade');
  chain.world = { away: true };
  chain.dispatch({ type: 'input.needed', message: 'Allow?' });
  chain.wait(3 * 60_000);
  chain.exit();
  expect(chain.start()).toMatch(/<message answered>\nAdd a lamp[^]*<message>\nAdd a shade/);
});
