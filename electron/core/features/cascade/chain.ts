import type { Run } from '../../engine/types';
import { bareId } from '../../run/agent/model-id';
import type { Threshold } from '../../settings/fields';
import type { CascadeStep } from '../../settings/list-fields';
import type { Settings } from '../../settings/schema';

export type Chain = Pick<Settings, 'cascade.steps' | 'cascade.threshold'>;

/** The step that `model` is: `likely` if that fits, else the one of that very name, else the first that fits. */
export function findStep(steps: CascadeStep[], model: string | undefined, likely = -1): number | undefined {
  if (model === undefined) return undefined;
  const fitting = steps.flatMap((step, index) => (bareId(step.model) === bareId(model) ? [index] : []));
  return fitting.includes(likely) ? likely : (fitting.find((index) => steps[index]?.model === model) ?? fitting[0]);
}

/** Follows the run's model, so it stays right when the chain is edited or the user switches models. */
export const stepInChain = ({ process, usage, cascade }: Run, steps: CascadeStep[]): number | undefined =>
  findStep(steps, process.target.model ?? usage.chosenModel, cascade.step);

/** After the last step, and after a model that is no step, comes the first. */
export const stepAfter = (steps: CascadeStep[], index = -1): number => (index + 1) % steps.length;

export const thresholdOf = (chain: Chain, index = -1): Threshold =>
  chain['cascade.steps'][index]?.threshold ?? chain['cascade.threshold'];
