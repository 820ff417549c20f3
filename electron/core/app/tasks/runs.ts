import type { Run } from '../../engine/types';
import { isShared } from '../../features/budget/gauges';
import type { Rest } from '../../features/task/feature';
import { phrase } from '../../phrase';
import { hasTurnPending, holdsOn, isHeld } from '../../run/agenda/rules';
import { isBlocking } from '../../run/inbox/feature';
import { checkInWords, currentCheck, describeCheck } from '../../run/outcome/selectors';
import type { Verification } from '../../run/outcome/types';
import { awayAfter } from '../../run/presence';
import { isIdle } from '../../run/turn/selectors';
import { hasWorkPending } from '../pending-work';
import type { RunView } from '../run-view';
import { portsPerTask } from './scheduler';
import type { Site, Task, TaskResult } from './types';

const maxOutputLength = 8000;
export const endOf = (output: string): string => output.slice(-maxOutputLength).toWellFormed().trim();

export const isChecking = (run: Run): boolean => isHeld(run, 'check');

export const lastPortOf = ({ firstPort }: Site): number => firstPort + portsPerTask - 1;

/** For the agent, the set-up and the check. */
export const variablesOf = (task: Task, site: Site): Record<string, string> => ({
  PORT: String(site.firstPort),
  SENTINEL_FIRST_PORT: String(site.firstPort),
  SENTINEL_LAST_PORT: String(lastPortOf(site)),
  SENTINEL_TASK: task.id,
  SENTINEL_CHECKOUT: task.checkout,
});

/** A task's run as it is before its first event. It belongs to the project, and works in `root`. */
export const assigned = (run: Run, task: Task, site: Site, root: string): Run => ({
  ...run,
  process: { ...run.process, root },
  identity: { name: task.title, branch: site.branch },
  overrides: { 'permit.enabled': true, ...(task.budgetUsd !== undefined && { 'budget.usd': task.budgetUsd }) },
  assignment: { task: { id: task.id, checkout: task.checkout, variables: variablesOf(task, site) } },
  task: { ...run.task, round: task.round },
});

/** Since when the run has stood still for something that only the user can do. */
function stalledSince(run: RunView): number | undefined {
  const { inbox, process, turn } = run;
  const question = inbox.items.find((item) => isBlocking(item) || process.unsupervised);
  if (question) return question.askedAt;
  return hasWorkPending(run) ? undefined : Math.max(turn.last?.at ?? 0, process.launchedAt ?? Infinity);
}

/** Whether the run's round is over, and how. One that only the user can move gives up its slot while they are away. */
export function restOf(run: RunView, isAway: boolean, now: number): Rest | undefined {
  const { process, budget, summary, turn } = run;
  if (process.phase === 'interrupted') return undefined;
  if (process.phase === 'exited') {
    if (summary.until !== undefined) return undefined;
    return { cutShort: process.failure ?? phrase('Its run ended before the work was done.') };
  }
  const isFinished = turn.last?.how === 'done' && !hasWorkPending(run) && !hasTurnPending(run) && !isChecking(run);
  const isOnlyOutOfBudget = holdsOn(run).every((hold) => hold === 'budget') && !budget.stop?.cutShort;
  if (isIdle(run) && isFinished && isOnlyOutOfBudget) return {};
  if (budget.stop && isShared(budget.stop.gauge)) return undefined;
  if (budget.stop?.step === 'halted' && isIdle(run) && !isChecking(run)) {
    return { cutShort: phrase('Its budget is spent. Raise it, then retry.') };
  }
  if (!isAway || now - (stalledSince(run) ?? now) < awayAfter) return undefined;
  return {
    cutShort: process.unsupervised
      ? phrase('The agent did not report in. Open a run in the project and answer its dialogs, then retry.')
      : phrase('It waited for you while you were away.'),
  };
}

/** The run's own check, if it was of this very commit. */
export const checkOf = (run: Run, commit: string): Verification | undefined =>
  run.task.commit === commit ? currentCheck(run) : undefined;

/** The user has answered what the ended run was blocked by. */
export const wasAnswered = (run: Run): boolean =>
  run.process.phase === 'exited' && run.task.rest !== undefined && !run.task.rest.cutShort && hasTurnPending(run);

export function resultOf(run: Run, work: Pick<TaskResult, 'commit' | 'size'>, check?: Verification): TaskResult {
  const flags = [...new Set(run.outcome.flags.map(({ kind }) => kind)), ...(check ? [] : ['unchecked'])];
  const facts = { ...work, flags };
  const blocked = (reason: TaskResult['reason']): TaskResult => ({ ...facts, verdict: 'blocked', reason });
  const { gaveUp } = run.outcome;
  if (run.task.rest?.cutShort) return blocked(run.task.rest.cutShort);
  if (check && !check.passed) {
    return { ...facts, verdict: 'failing', reason: describeCheck(check), output: endOf(check.output) };
  }
  if (gaveUp !== undefined) return blocked(phrase('The agent gave up: {{reason}}', { reason: gaveUp }));
  if (run.inbox.items.some(({ kind }) => kind === 'approval' || kind === 'decision')) {
    return blocked(phrase('It stopped with approvals or questions open.'));
  }
  if (work.size?.files === 0) return blocked(phrase('The agent changed nothing.'));
  return { ...facts, verdict: 'ready', reason: check ? describeCheck(check) : checkInWords(run) };
}
