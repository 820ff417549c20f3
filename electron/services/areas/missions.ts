import { decisionsService } from '../decisions';
import { milestonesService } from '../milestones';
import type { Service } from '../service';

export const missionsServices: Service[] = [milestonesService, decisionsService];
