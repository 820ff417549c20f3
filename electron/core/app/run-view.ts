import { type AnyFeature, type Run, runStates, type Status } from '../engine/types';
import { thresholdTokens } from '../features/autopilot/threshold';
import { phrase } from '../phrase';
import { runName } from '../run/identity/names';
import { outcomeName, outcomeOf } from '../run/outcome/selectors';
import type { Outcome } from '../run/outcome/types';
import { contextPercent, runCostUsd } from '../run/usage/selectors';
import type { Settings } from '../settings/schema';

export interface RunSummary extends Status {
  name: string;
  branch?: string;
  model?: string;
  contextPercent?: number;
  /** Where the handoff will start, on the same scale. */
  handoffPercent?: number;
  costUsd?: number;
  handoffs: number;
  /** How many things need the user. */
  waiting: number;
  /** Of a run at rest. */
  outcome?: Outcome;
  /** How many things make a pass doubtful. */
  flags: number;
}

/** What windows, the tray and the CLI see. Unchanged slices keep their identity. */
export interface RunView extends Run {
  summary: RunSummary;
}

export function viewOf(run: Run, settings: Settings, features: readonly AnyFeature[]): RunView {
  const [status = { state: 'idle', activity: phrase('Ready') }] = features
    .flatMap((feature) => feature.status?.(run) ?? [])
    // Of two with the same state, the later feature knows more.
    .toReversed()
    .toSorted((a, b) => runStates.indexOf(a.state) - runStates.indexOf(b.state));
  const threshold = thresholdTokens(run, settings);
  const { window } = run.usage;
  const outcome = outcomeOf(run, status.state);
  const flags = run.outcome.flags.length;
  const summary: RunSummary = {
    ...status,
    activity: outcome && status.state === 'idle' ? outcomeName(outcome, flags) : status.activity,
    outcome,
    flags,
    name: runName(run),
    branch: run.identity.branch,
    model: run.usage.model,
    contextPercent: contextPercent(run),
    handoffPercent: threshold && window && (threshold / window) * 100,
    costUsd: runCostUsd(run),
    handoffs: run.renewal.handoffs,
    waiting: run.inbox.items.length,
  };
  return { ...run, summary };
}
