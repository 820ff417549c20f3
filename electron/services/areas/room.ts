import type { Service } from '../service';

export const roomServices: Service[] = [];
