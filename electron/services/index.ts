import { cacheServices } from './areas/cache';
import { cascadeServices } from './areas/cascade';
import { governorServices } from './areas/governor';
import { guardrailsServices } from './areas/guardrails';
import { missionsServices } from './areas/missions';
import { nightServices } from './areas/night';
import { roomServices } from './areas/room';
import type { Service } from './service';

export const services: Service[] = [
  ...guardrailsServices,
  ...cacheServices,
  ...cascadeServices,
  ...missionsServices,
  ...nightServices,
  ...governorServices,
  ...roomServices,
];
