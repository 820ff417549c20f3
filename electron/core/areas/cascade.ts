import type { AnyFeature } from '../run/types';

export const cascadeFeatures: AnyFeature[] = [];
