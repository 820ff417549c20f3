import type { AnyFeature } from '../run/types';

export const governorFeatures: AnyFeature[] = [];
