import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = {
  pages: { settings: load(() => import('./settings-page'), 'SettingsPage') },
};
