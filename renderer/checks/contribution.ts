import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  activity: [{ order: 10, Component: load(() => import('./checks-block'), 'ChecksBlock') }],
};
