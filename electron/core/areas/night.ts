import type { AnyFeature } from '../run/types';

export const nightFeatures: AnyFeature[] = [];
