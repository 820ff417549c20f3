import type { RunView } from './run-view';

/** Whether the run is at work, or will be again without the user. */
export const hasWorkPending = ({ summary: { state, until }, turn, watchers }: RunView): boolean =>
  ['working', 'handoff', 'starting'].includes(state) ||
  turn.current !== undefined ||
  until !== undefined ||
  watchers.pending.length > 0;
