import type { TraceEntry } from '@core/engine/trace';

/** Of a property test's many benches, the last is its smallest failing case. */
export const latest: { bench?: { trace: TraceEntry[] } } = {};
