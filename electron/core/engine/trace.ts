import type { RunEvent, Slices } from './types';

/** One event as it was handled. It holds no payload, so a trace can be shown to anyone. */
export interface TraceEntry {
  at: number;
  type: RunEvent['type'];
  /** The feature that emitted it; none for an event from outside the core. */
  emitter?: keyof Slices;
}

export const maxTraceLength = 500;

/** One line for each event from outside, with all that followed from it indented below. */
export const formatTrace = (trace: readonly TraceEntry[]): string =>
  trace
    .map(({ at, type, emitter }) => (emitter ? `  ${emitter} → ${type}` : `${new Date(at).toISOString()} ${type}`))
    .join('\n');
