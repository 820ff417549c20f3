import type { AnyFeature } from '../run/types';

export const roomFeatures: AnyFeature[] = [];
