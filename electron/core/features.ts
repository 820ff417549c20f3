import { cacheFeatures } from './areas/cache';
import { cascadeFeatures } from './areas/cascade';
import { governorFeatures } from './areas/governor';
import { guardrailsFeatures } from './areas/guardrails';
import { missionsFeatures } from './areas/missions';
import { nightFeatures } from './areas/night';
import { roomFeatures } from './areas/room';
import { autopilot } from './autopilot/feature';
import { gates } from './gates/feature';
import { inbox } from './inbox/feature';
import { notices } from './notices/feature';
import { outbox } from './outbox/feature';
import { agentProcess } from './process/feature';
import { overrides } from './run/overrides';
import type { AnyFeature } from './run/types';
import { turn } from './turn/feature';
import { usage } from './usage/feature';

/**
 * Events reach the features in this order, and they settle in it. Those that keep the facts come first; the outbox and
 * the gates come last, so that all others have had their say before anything reaches the agent.
 */
export const features: readonly AnyFeature[] = [
  overrides,
  agentProcess,
  usage,
  autopilot,
  turn,
  ...roomFeatures,
  ...cascadeFeatures,
  ...nightFeatures,
  ...cacheFeatures,
  ...missionsFeatures,
  ...guardrailsFeatures,
  ...governorFeatures,
  notices,
  inbox,
  outbox,
  gates,
];
