import { checks } from '../checks/feature';
import { decisions } from '../decisions/feature';
import { briefing } from '../milestones/briefing';
import { milestones } from '../milestones/feature';
import { queue } from '../queue/feature';
import type { AnyFeature } from '../run/types';

export const missionsFeatures: AnyFeature[] = [checks, milestones, decisions, briefing, queue];
