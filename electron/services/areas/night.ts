import type { Service } from '../service';

export const nightServices: Service[] = [];
