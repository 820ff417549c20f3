import type { Service } from '../service';

export const missionsServices: Service[] = [];
