import { t } from '@core/view';
import { Download, Layers, RotateCcw, Upload } from 'lucide-react';
import { type Contribution, load } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useMirror } from '../../state/mirror';
import { goTo } from '../../state/route';
import { applyProfile, exportSettings, importSettings } from './actions';

const blocks = [
  { order: 0, Component: load(() => import('./profiles'), 'Profiles') },
  { order: 10, Component: load(() => import('./transfer'), 'Transfer') },
];

export const contribution: Contribution = {
  setup: blocks,
  settings: blocks,
  actions: ({ runId }) => [
    ...(useMirror.getState().world.profiles ?? []).map((profile) => ({
      label: t('Use the profile {{profile}}', { profile: profile.label }),
      icon: Layers,
      run: () => applyProfile(profile),
    })),
    { label: t('Export settings'), icon: Upload, run: () => exportSettings() },
    { label: t('Import settings'), icon: Download, run: () => importSettings() },
    {
      label: t('Reset settings'),
      icon: RotateCcw,
      run: () => (runId ? raiseIntent('panel:setup') : goTo({ section: 'settings', query: { page: 'profiles' } })),
    },
  ],
};
