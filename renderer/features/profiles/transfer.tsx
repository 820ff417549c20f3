import { baseName, t } from '@core/view';
import { Download, RotateCcw, Upload } from 'lucide-react';
import { use } from 'react';
import { SettingsScope } from '../../pages/settings/settings-group';
import { send } from '../../state/call';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/confirm-dialog';
import { Group, Inline } from '../../ui/layout';
import { exportSettings, importSettings } from './actions';

export function Transfer() {
  const { project } = use(SettingsScope);
  const loss = project
    ? t('{{project}} goes back to the settings for all projects.', { project: baseName(project) })
    : t('Every setting goes back to its default, in all projects. Your own profiles stay.');
  return (
    <Group
      title={project ? t('Settings of {{project}}', { project: baseName(project) }) : t('Export, import and reset')}
    >
      <Inline gap={6} spread>
        <Button size="small" icon={Upload} onClick={() => exportSettings(project)}>
          {t('Export')}
        </Button>
        <Button size="small" icon={Download} onClick={() => importSettings(project)}>
          {t('Import')}
        </Button>
        <ConfirmDialog
          danger
          title={t('Reset the settings?')}
          description={loss}
          confirmLabel={t('Reset')}
          onConfirm={() => send('settings.reset', { project })}
        >
          <Button size="small" variant="ghost" icon={RotateCcw}>
            {t('Reset')}
          </Button>
        </ConfirmDialog>
      </Inline>
    </Group>
  );
}
