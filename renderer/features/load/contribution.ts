import { type Contribution, load } from '../../shell/slots';
import { LoadBandItem } from './band-item';
import { WaitingBanner } from './waiting-banner';

const LoadGauge = load(() => import('./gauge'), 'LoadGauge');

export const contribution: Contribution = {
  band: [{ order: 60, Component: LoadBandItem }],
  banners: [{ order: 15, Component: WaitingBanner }],
  overview: [{ order: 60, Component: LoadGauge }],
  dashboard: [{ order: 50, Component: LoadGauge }],
};
