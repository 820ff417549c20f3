import { budget } from '../budget/feature';
import { limits } from '../limits/feature';
import type { AnyFeature } from '../run/types';
import { watchers } from '../watchers/feature';

export const nightFeatures: AnyFeature[] = [limits, budget, watchers];
