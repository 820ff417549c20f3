import type { Service } from '../service';

export const cascadeServices: Service[] = [];
