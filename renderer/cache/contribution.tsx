import type { Contribution } from '../app/slots';
import { CacheTimeLeft } from './time-left';

export const contribution: Contribution = {
  band: [{ order: 20, Component: CacheTimeLeft }],
};
