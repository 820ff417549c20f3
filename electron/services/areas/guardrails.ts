import { awayService } from '../away';
import { guardService } from '../guard';
import type { Service } from '../service';

export const guardrailsServices: Service[] = [awayService, guardService];
