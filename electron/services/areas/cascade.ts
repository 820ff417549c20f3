import { serveCascade } from '../cascade';
import type { Service } from '../service';

export const cascadeServices: Service[] = [serveCascade];
