import { isListedAsRun, runPlace, runStates, type RunView, t } from '@core/view';
import { Command, defaultFilter } from 'cmdk';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { usePalette } from '../state/intents';
import { useMirror } from '../state/mirror';
import { goTo, isHome, runRoute, showTerminal } from '../state/route';
import { lookOf } from '../ui/state-chip';
import { appActions } from './app-actions';
import { actionsFor } from './contributions';
import type { PaletteAction, RunProps } from './slots';
import overlay from '../ui/overlay.module.css';
import styles from './palette.module.css';

/** What waits for the user comes first, and what has ended last. */
function urgency({ summary: { state, waiting } }: RunView): number {
  if (waiting > 0) return -1;
  return state === 'exited' ? runStates.length : runStates.indexOf(state);
}

const runSwitches = (current?: string): PaletteAction[] =>
  Object.values(useMirror.getState().runs)
    .filter((run) => run.id !== current && isListedAsRun(run))
    .toSorted((a, b) => urgency(a) - urgency(b) || b.createdAt - a.createdAt)
    .map((run) => ({
      label: run.summary.name,
      detail: `${runPlace(run)} · ${lookOf(run.summary).name()}`,
      icon: lookOf(run.summary).icon,
      run: () => (isHome ? goTo(runRoute(run.id)) : showTerminal(run.id)),
    }));

/** An item's value only tells it from the others. */
const byWords = (_value: string, search: string, words: string[] = []) => defaultFilter(words.join(' '), search);

export function Palette({ runId, onlyRuns }: Partial<RunProps> & { onlyRuns: boolean }) {
  const [opener] = useState(document.activeElement);
  const [groups] = useState(() => [
    { heading: t('Actions'), actions: onlyRuns ? [] : actionsFor({ runId }) },
    { heading: t('Runs'), actions: runSwitches(runId) },
    { heading: t('App'), actions: onlyRuns ? [] : appActions() },
  ]);

  function close(action?: PaletteAction) {
    usePalette.setState({ open: undefined });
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
      filter={byWords}
      onOpenChange={() => close()}
      label={onlyRuns ? t('Switch to a run') : t('Command palette')}
      overlayClassName={overlay.scrim}
      contentClassName={styles.palette}
    >
      <div className={styles.search}>
        <Search size={16} />
        <Command.Input placeholder={onlyRuns ? t('Find a run by name, project or branch') : t('Type a command')} />
      </div>
      <Command.List label={onlyRuns ? t('Runs') : t('Commands')}>
        <Command.Empty>{onlyRuns ? t('No other run matches.') : t('No command matches.')}</Command.Empty>
        {groups
          .filter(({ actions }) => actions.length > 0)
          .map(({ heading, actions }) => (
            <Command.Group key={heading} heading={heading}>
              {actions.map((action, index) => (
                <Command.Item
                  key={index}
                  value={`${heading} ${index}`}
                  keywords={[action.label, action.detail ?? '']}
                  onSelect={() => close(action)}
                >
                  <action.icon size={15} />
                  <span>{action.label}</span>
                  {action.detail && <small>{action.detail}</small>}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
      </Command.List>
    </Command.Dialog>
  );
}
