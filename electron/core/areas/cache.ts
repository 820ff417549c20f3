import type { AnyFeature } from '../run/types';

export const cacheFeatures: AnyFeature[] = [];
