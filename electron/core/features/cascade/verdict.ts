import type { Run } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import { tokensAt } from '../../run/usage/threshold';
import type { Threshold } from '../../settings/fields';
import { type Chain, stepInChain, findStep, thresholdOf } from './chain';

/** What is known of a context's size. */
export interface Reading {
  percent?: number;
  tokens?: number;
  window?: number;
}

/** The lines that `sentinel check` prints. */
export type Verdict = 'STATUS_OK' | 'HANDOFF_NOW' | `SWITCH_TO:${string}`;

function hasReached(threshold: Threshold, { percent, tokens, window }: Reading): boolean {
  if (percent !== undefined && 'percent' in threshold) return percent >= threshold.percent;
  const used = percent === undefined ? tokens : window && (window * percent) / 100;
  const limit = 'tokens' in threshold ? threshold.tokens : window && (window * threshold.percent) / 100;
  if (used === undefined || limit === undefined)
    throw new Refusal(phrase("The size of the model's window is unknown. Give it with --window."));
  return used >= limit;
}

function onceReached(chain: Chain, index: number | undefined): Verdict {
  const next = index === undefined ? undefined : chain['cascade.steps'][index + 1];
  return next ? `SWITCH_TO:${next.model}` : 'HANDOFF_NOW';
}

export function verdictOnModel(chain: Chain, model: string, reading: Reading): Verdict {
  const index = findStep(chain['cascade.steps'], model);
  if (index === undefined) {
    const steps = chain['cascade.steps'].map((step) => step.model).join(', ');
    throw new Refusal(phrase('"{{model}}" is no step of the cascade: {{steps}}.', { model, steps }));
  }
  return hasReached(thresholdOf(chain, index), reading) ? onceReached(chain, index) : 'STATUS_OK';
}

/** Without a chain, `fallback` is the threshold, and a handoff is all that can follow. */
export function verdictOnRun(run: Run, chain: Chain | undefined, fallback: Threshold): Verdict {
  const { tokens, window } = run.usage;
  const index = chain && stepInChain(run, chain['cascade.steps']);
  const limit = tokensAt(chain ? thresholdOf(chain, index) : fallback, window);
  if (tokens === undefined || limit === undefined)
    throw new Refusal(phrase('This context has had no response yet, so its size is unknown.'));
  if (tokens < limit) return 'STATUS_OK';
  return chain ? onceReached(chain, index) : 'HANDOFF_NOW';
}
