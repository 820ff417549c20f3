import { baseName } from '@core/format';
import { t } from '@core/i18n';
import { Command } from 'cmdk';
import { Search, SquareTerminal } from 'lucide-react';
import { useState } from 'react';
import { send } from '../state/call';
import { usePaletteOpen } from '../state/intents';
import { useMirror } from '../state/mirror';
import { appActions } from './app-actions';
import { actionsFor } from './contributions';
import type { PaletteAction, RunProps } from './slots';
import overlay from '../ui/overlay.module.css';
import styles from './palette.module.css';

const runSwitches = (current?: string): PaletteAction[] =>
  Object.values(useMirror.getState().runs)
    .filter(({ id }) => id !== current)
    .map(({ id, project }) => ({
      label: t('Go to {{project}}', { project: baseName(project) }),
      icon: SquareTerminal,
      run: () => send('window.show', { name: 'session', runId: id }),
    }));

export function Palette({ runId }: Partial<RunProps>) {
  const [opener] = useState(document.activeElement);
  const [groups] = useState(() => [
    { heading: t('Actions'), actions: actionsFor({ runId }) },
    { heading: t('Runs'), actions: runSwitches(runId) },
    { heading: t('App'), actions: appActions() },
  ]);

  function close(action?: PaletteAction) {
    usePaletteOpen.setState(false);
    // The dialog holds the focus until it is gone.
    setTimeout(() => {
      if (opener instanceof HTMLElement) opener.focus();
      action?.run();
    });
  }

  return (
    <Command.Dialog
      open
      loop
      onOpenChange={() => close()}
      label={t('Command palette')}
      overlayClassName={overlay.scrim}
      contentClassName={styles.palette}
    >
      <div className={styles.search}>
        <Search size={16} />
        <Command.Input placeholder={t('Type a command')} />
      </div>
      <Command.List label={t('Commands')}>
        <Command.Empty>{t('No command matches.')}</Command.Empty>
        {groups
          .filter(({ actions }) => actions.length > 0)
          .map(({ heading, actions }) => (
            <Command.Group key={heading} heading={heading}>
              {actions.map((action, index) => (
                <Command.Item key={index} value={`${action.label} ${index}`} onSelect={() => close(action)}>
                  <action.icon size={15} />
                  {action.label}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
      </Command.List>
    </Command.Dialog>
  );
}
