import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  runPage: [
    { order: 40, Component: load(() => import('./changed-files'), 'ChangedFiles') },
    { order: 41, Component: load(() => import('./timeline'), 'Timeline') },
  ],
  activity: [
    { order: 15, Component: load(() => import('./changed-files'), 'ChangedFiles') },
    { order: 16, Component: load(() => import('./timeline'), 'Timeline') },
  ],
};
