import { Bench } from '../../support/bench';

export function working(settings = {}) {
  const bench = Bench.started(settings);
  bench.prompt('Build it');
  return bench;
}

export const sending = (bench) => bench.run.outbox.sending?.message.source;

export const queue = (bench, text) =>
  bench.dispatch({ type: 'outbox.say', message: { id: text, source: 'later', purpose: 'work', text, when: 'idle' } });

export const timesHeard = (bench, text) => bench.heard.filter((heard) => heard.includes(text)).length;

export function finishNotes(bench) {
  bench.writeNotes('Half done.\nSTATUS: continue');
  bench.stop();
}
