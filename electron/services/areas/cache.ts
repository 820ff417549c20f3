import type { Service } from '../service';

export const cacheServices: Service[] = [];
