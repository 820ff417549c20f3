import { policy } from '../policy/feature';
import type { AnyFeature } from '../run/types';
import { standby } from '../standby/feature';

export const roomFeatures: AnyFeature[] = [standby, policy];
