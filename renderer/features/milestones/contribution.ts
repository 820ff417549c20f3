import { type Contribution, load } from '../../shell/slots';
import { MilestoneBandItem, MilestoneLine } from './progress';

export const contribution: Contribution = {
  band: [{ order: 8, Component: MilestoneBandItem }],
  overview: [{ order: 10, Component: load(() => import('./milestones-block'), 'MilestonesBlock') }],
  runPage: [{ order: 20, Component: load(() => import('./milestones-block'), 'MilestonesBlock') }],
  runCard: [{ order: 10, Component: MilestoneLine }],
};
