import { type Contribution, load } from '../../shell/slots';
import { CacheTimeLeft } from './time-left';

const CacheBlock = load(() => import('./cache-block'), 'CacheBlock');

export const contribution: Contribution = {
  band: [{ order: 20, Component: CacheTimeLeft }],
  overview: [{ order: 21, Component: CacheBlock }],
  context: [
    { order: 20, Component: CacheBlock },
    { order: 21, Component: load(() => import('./rebuilds-block'), 'RebuildsBlock') },
  ],
};
