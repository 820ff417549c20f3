import type { Service } from '../service';

export const governorServices: Service[] = [];
