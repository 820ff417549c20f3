import type { AnyFeature } from '../run/types';

export const guardrailsFeatures: AnyFeature[] = [];
