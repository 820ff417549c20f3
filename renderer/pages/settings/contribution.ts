import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = {
  pages: { settings: load(() => import('./settings-page'), 'SettingsPage') },
};
