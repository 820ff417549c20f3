import { governorService } from '../governor';
import { petService } from '../pet';
import type { Service } from '../service';

export const governorServices: Service[] = [governorService, petService];
