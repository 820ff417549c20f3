import type { Run, RunState } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import type { InboxItem } from '../inbox/feature';
import type { Outcome, Verification } from './types';

/** Of the inbox's items about an outcome. */
export const failingTopic = 'failing';
export const gaveUpTopic = 'gave-up';

const restingStates = new Set<RunState>(['idle', 'paused', 'needs-you', 'exited', 'interrupted']);

/** The last check, if it still speaks for the files as they are. */
export function currentCheck({ outcome, workspace }: Run): Verification | undefined {
  const { check, command, hasUnseenChanges } = outcome;
  if (!check || hasUnseenChanges) return undefined;
  return check.command === command && check.tree === workspace.workTree ? check : undefined;
}

/** The files as they are passed Sentinel's check, and nothing makes that doubtful. */
export const isVerified = (run: Run): boolean => currentCheck(run)?.passed === true && run.outcome.flags.length === 0;

const isLeftOpen = ({ kind, topic, blocking }: InboxItem): boolean =>
  kind === 'approval' || kind === 'decision' || topic === gaveUpTopic || blocking === true;

/** None before the first turn has ended, and none while the run is at work. */
export function outcomeOf(run: Run, state: RunState): Outcome | undefined {
  if (!restingStates.has(state) || run.turn.current || !run.turn.last) return undefined;
  const check = currentCheck(run);
  if (check && !check.passed) return 'failing';
  if (run.outcome.gaveUp !== undefined || run.inbox.items.some(isLeftOpen)) return 'blocked';
  return check && run.turn.last.how === 'done' ? 'done' : 'unchecked';
}

export const outcomeNames: Record<Outcome, Phrase> = {
  failing: phrase('Failing'),
  blocked: phrase('Blocked'),
  unchecked: phrase('Unchecked'),
  done: phrase('Done'),
};

export const outcomeName = (outcome: Outcome, flags: number): Phrase =>
  outcome === 'done' && flags > 0 ? phrase('Done, with flags') : outcomeNames[outcome];

export function describeCheck({ command, passed, timedOut, failedBefore }: Verification): Phrase {
  if (passed) return phrase('{{command}} passed.', { command });
  if (timedOut) return phrase('{{command}} ran out of time.', { command });
  return failedBefore
    ? phrase('{{command}} fails, as it did before the agent began.', { command })
    : phrase('{{command}} fails.', { command });
}

/** What the check says of the files as they are, or why it says nothing. */
export function checkInWords(run: Run): Phrase {
  const { command, check, obstacle, hasUnseenChanges } = run.outcome;
  const current = currentCheck(run);
  if (current) return describeCheck(current);
  if (!command) return phrase('This project has no check yet.');
  if (obstacle) return phrase('The check did not run. {{obstacle}}', { obstacle });
  if (check?.command === command) return phrase('Files have changed since the last check.');
  const hasChanges = run.workspace.changedFiles > 0 || hasUnseenChanges;
  return hasChanges ? phrase('The check has not run on these changes.') : phrase('No files have changed.');
}

/** The reason for an outcome, in a sentence or two. */
export function outcomeInWords(run: Run, outcome: Outcome | undefined): Phrase {
  const check = checkInWords(run);
  if (run.outcome.gaveUp !== undefined) return phrase('The agent gave up. {{check}}', { check });
  if (outcome === 'blocked') return phrase('It stopped with approvals or questions open. {{check}}', { check });
  const wasCutShort = outcome === 'unchecked' && run.turn.last?.how !== 'done';
  return wasCutShort ? phrase('Its last turn was cut short. {{check}}', { check }) : check;
}
