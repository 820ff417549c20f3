import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  behaviour: [{ order: 10, Component: load(() => import('./router-block'), 'RouterBlock') }],
};
