import { Bench } from '../../../support/bench';

export function working(settings = {}) {
  const bench = Bench.started({ 'load.level': 'off', ...settings });
  bench.prompt('Work');
  return bench;
}

export const run = (bench, command, subagentId?) => bench.call('Bash', { command }, subagentId);

/** Undefined while the call is held. */
export const outcomeOf = (bench, call) => bench.answerTo(call.id ?? call)?.outcome;

export const outcomes = (bench) => bench.journal('verdict').map(({ outcome }) => outcome);

export function change(bench, settings) {
  Object.assign(bench.settings, settings);
  bench.dispatch({ type: 'tick' });
}

export function setAway(bench, away) {
  bench.world = { ...bench.world, away };
  bench.dispatch({ type: 'tick' });
}
