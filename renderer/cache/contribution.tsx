import { type Contribution, load } from '../app/slots';
import { CacheTimeLeft } from './time-left';

export const contribution: Contribution = {
  band: [{ order: 20, Component: CacheTimeLeft }],
  context: [
    { order: 20, Component: load(() => import('./cache-block'), 'CacheBlock') },
    { order: 21, Component: load(() => import('./rebuilds-block'), 'RebuildsBlock') },
  ],
};
