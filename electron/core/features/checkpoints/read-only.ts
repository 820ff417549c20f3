import type { ClassifiedCall } from '../../run/agent/events';

const reader = /^\s*(ls|cat|head|tail|wc|grep|rg|pwd|cd|echo|which|stat|git (status|log|diff|show|blame))(\s|$)/;
/** Redirection, substitution, and the options with which a reader writes or starts a program. */
const mayWrite = /[>`(]|--(output|pre|ext-diff)/;

/** Errs toward no: an unknown script has no findings either. */
export function isReadOnly({ action, classification }: ClassifiedCall): boolean {
  if (action.kind === 'mcp') return action.server === 'sentinel';
  if (action.kind !== 'shell') return action.kind !== 'edit';
  if (classification.findings.length > 0 || mayWrite.test(action.command)) return false;
  return action.command.split(/[;&|\n]+/).every((part) => reader.test(part));
}
