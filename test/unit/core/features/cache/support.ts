import { minute } from '@core/format';
import { Bench } from '../../../support/bench';

export const opus = 'claude-opus-5-6';

/** A response that the client reports as cached for five minutes. */
export function respond(bench, tokens, fields = {}) {
  bench.respond(tokens, { model: opus, ...fields });
  bench.report({ cache: { warm: true, ttlMs: 5 * minute, expiresAt: bench.now + 5 * minute } });
}

export function work(bench, tokens, text = 'Work') {
  bench.prompt(text);
  respond(bench, tokens);
  bench.stop();
}

/** An idle run with a warm cache. */
export function warmRun(tokens, settings = {}) {
  const bench = Bench.started(settings);
  bench.dispatch({ type: 'bridge.changed', connected: true });
  bench.dispatch({
    type: 'models.surveyed',
    ownModel: 'default',
    routableAgents: ['Explore', 'Plan', 'general-purpose'],
  });
  work(bench, tokens);
  return bench;
}

export function lapsedRun(tokens = 150_000, settings = {}) {
  const bench = warmRun(tokens, settings);
  bench.wait(6 * minute);
  return bench;
}

export const tell = (bench, text, purpose = 'work') =>
  bench.dispatch({ type: 'outbox.say', message: { id: bench.newId(), source: 'test', purpose, text, when: 'idle' } });

export const topics = (bench) => bench.run.inbox.items.map(({ topic }) => topic);

/** Plays the agent's part once it has been asked for notes. */
export function supplyNotes(bench, notes = 'The notes') {
  bench.receive();
  bench.writeNotes(notes);
  respond(bench, bench.run.usage.tokens);
  bench.stop();
}
