import type { Run } from '../../engine/types';

/** The run sits idle until a wake-up, and nothing but the user starts a turn. */
export const isParked = (run: Run): boolean => run.watchers.parkedAt !== undefined;
