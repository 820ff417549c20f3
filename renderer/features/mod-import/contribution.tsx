import { type Contribution, load } from '../../shell/slots';
import { useWorld } from '../../state/mirror';

const Offer = load(() => import('./offer'), 'Offer');

const OfferIfAny = () => Boolean(useWorld('modOffer')) && <Offer />;

export const contribution: Contribution = {
  welcome: [{ order: 0, Component: OfferIfAny }],
  dashboard: [{ order: 0, Component: OfferIfAny }],
};
