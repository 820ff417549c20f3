import { Bench } from '../../../support/bench';

/** A run in the middle of its first turn. */
export function working(settings = {}) {
  const bench = Bench.started(settings);
  bench.prompt('Build it');
  return bench;
}

export const plan = (bench, ...steps) => bench.dispatch({ type: 'milestones.update', steps });

export const edit = (bench, name, result) =>
  bench.finish(bench.call('Write', { file_path: `/home/dev/app/${name}` }), result);

export const enqueue = (bench, text, when) => bench.dispatch({ type: 'queue.add', itemId: text, text, when });

export const askDecision = (bench, id, question, options = []) =>
  bench.dispatch({ type: 'decision.request', decision: { id, question, options } });

/** Goes through a handoff's notes, up to the start of the fresh context. */
export function handOff(bench, status = 'continue') {
  if (!bench.run.renewal.current) bench.dispatch({ type: 'handoff.now' });
  if (bench.run.outbox.sending) bench.receive();
  else bench.shell('true');
  bench.writeNotes(`STATUS: ${status}`);
  bench.stop();
  bench.startContext('clear');
}
