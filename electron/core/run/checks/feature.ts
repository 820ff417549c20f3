import type { Check } from '../../classify/types';
import type { Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { outcomeOf } from './outcome';

export interface CheckResult {
  kind: Check;
  command: string;
  ok: boolean;
  at: number;
}

declare module '../../engine/types' {
  interface Slices {
    /** The latest result of each check command, oldest first. */
    checks: { latest: CheckResult[] };
  }
  interface Events {
    'check.finished': { result: CheckResult };
    'file.edited': { path: string };
  }
  interface JournalEntries {
    check: { checkKind: Check; command: string; ok: boolean };
    edit: { path: string };
  }
}

const maxResults = 12;
const maxCommandLength = 200;

const withoutTrimmings = (command: string): string => command.replace(/ ?(2>&1|\|\| true|\| ?(tail|head)\b).*$/, '');

/** Leaves out the results of `command`, however its output was trimmed. */
export const otherThan = (command: string, results: CheckResult[]): CheckResult[] =>
  results.filter((result) => withoutTrimmings(result.command) !== withoutTrimmings(command));

/** What the agent's tools really did, whatever it says of them. */
export const checks: Feature<'checks'> = {
  name: 'checks',
  initial: { latest: [] },
  on: {
    'tool.finished'(state, finished, ctx) {
      const { action, classification } = finished.call;
      for (const path of action.kind === 'edit' && finished.ok ? action.paths : []) {
        ctx.record({ kind: 'edit', path });
        ctx.emit({ type: 'file.edited', path });
      }

      const { check: kind, server } = classification.work;
      if (action.kind !== 'shell' || !kind || server || action.background || finished.backgroundId) return;
      const ok = outcomeOf(action, finished);
      if (ok === undefined) return;
      const command = excerpt(action.command, maxCommandLength);
      const result = { kind, command, ok, at: ctx.now };
      state.latest = [...otherThan(command, state.latest), result].slice(-maxResults);
      ctx.record({ kind: 'check', checkKind: kind, command, ok });
      ctx.emit({ type: 'check.finished', result });
    },
  },
};
