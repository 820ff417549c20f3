import type { Service } from '../service';

export const guardrailsServices: Service[] = [];
