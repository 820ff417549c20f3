import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  overview: [{ order: 50, Component: load(() => import('./branch'), 'Branch') }],
  activity: [{ order: 15, Component: load(() => import('./changed-files'), 'ChangedFiles') }],
};
