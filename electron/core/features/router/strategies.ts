import { type Phrase, phrase } from '../../phrase';
import type { Settings } from '../../settings/schema';

export type Difficulty = 'trivial' | 'simple' | 'standard' | 'hard';
export type Work = Difficulty | 'explore' | 'plan' | 'other';
export type Tier = Exclude<Settings['router.custom.other'], 'keep'>;

const strategies: Record<Exclude<Settings['router.strategy'], 'custom'>, Partial<Record<Work, Tier>>> = {
  off: {},
  balanced: { trivial: 'haiku', simple: 'sonnet', explore: 'haiku', other: 'sonnet' },
  performance: { trivial: 'sonnet', hard: 'opus', explore: 'sonnet', plan: 'opus', other: 'opus' },
  economy: { trivial: 'haiku', simple: 'haiku', standard: 'sonnet', explore: 'haiku', plan: 'sonnet', other: 'haiku' },
};

/** Undefined means the session's own model. */
export function tierFor(work: Work, settings: Settings): Tier | undefined {
  const strategy = settings['router.strategy'];
  if (strategy !== 'custom') return strategies[strategy][work];
  const tier = settings[`router.custom.${work}`];
  return tier === 'keep' ? undefined : tier;
}

export const workNames: Record<Work, Phrase> = {
  trivial: phrase('Trivial work'),
  simple: phrase('Simple work'),
  standard: phrase('Standard work'),
  hard: phrase('Hard work'),
  explore: phrase('Explore agents'),
  plan: phrase('Plan agents'),
  other: phrase('Other agents'),
};
