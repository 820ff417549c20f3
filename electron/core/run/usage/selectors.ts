import type { Run } from '../../engine/types';
import type { ContextRecord } from './feature';

export const currentContext = (run: Run): ContextRecord | undefined => run.usage.contexts.at(-1);

export function contextPercent({ usage: { tokens, window } }: Run): number | undefined {
  return tokens === undefined || window === undefined ? undefined : (tokens / window) * 100;
}

/** The agent's own figures, once for each context. Unknown until one is reported. */
export function runCostUsd(run: Run): number | undefined {
  const costs = run.usage.contexts.flatMap(({ costUsd }) => costUsd ?? []);
  return costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : undefined;
}
