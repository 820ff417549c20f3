import type { RunView } from './run-view';

/** Whether the run is at work, or will be again without the user. */
export const hasWorkPending = ({ summary: { state, until }, turn, watchers, schedules, process }: RunView): boolean =>
  ['working', 'handoff', 'starting'].includes(state) ||
  turn.current !== undefined ||
  until !== undefined ||
  (schedules.pending.length > 0 && process.phase === 'running') ||
  watchers.pending.length > 0;
