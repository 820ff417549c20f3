import { companion } from '../companion/feature';
import { loadAdvice } from '../load/advice';
import { load } from '../load/feature';
import type { AnyFeature } from '../run/types';

export const governorFeatures: AnyFeature[] = [load, loadAdvice, companion];
