import { cascade } from '../cascade/feature';
import type { AnyFeature } from '../run/types';

export const cascadeFeatures: AnyFeature[] = [cascade];
