import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  activity: [
    { order: 15, Component: load(() => import('./changed-files'), 'ChangedFiles') },
    { order: 16, Component: load(() => import('./timeline'), 'Timeline') },
  ],
};
