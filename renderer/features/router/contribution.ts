import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  behaviour: [{ order: 10, Component: load(() => import('./router-block'), 'RouterBlock') }],
};
