import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  activity: [{ order: 10, Component: load(() => import('./checks-block'), 'ChecksBlock') }],
};
