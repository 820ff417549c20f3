import type { AnyFeature } from '../run/types';

export const missionsFeatures: AnyFeature[] = [];
