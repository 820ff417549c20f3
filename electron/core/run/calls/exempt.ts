import type { Context } from '../../engine/types';
import type { ClassifiedCall } from '../agent/events';
import { writesNotes } from '../notes/file';

/** The calls that a handoff and the run's own records depend on. */
export const isExempt = (call: ClassifiedCall, { run }: Pick<Context, 'run'>): boolean =>
  call.action.kind === 'mcp' ? call.action.server === 'sentinel' : writesNotes(call, run);
