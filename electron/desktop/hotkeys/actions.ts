import { inboxRoute } from '@core/app/route';
import { isLive } from '@core/run/process/feature';
import type { Host } from '../../host/host';
import type { Cards } from '../inbox/cards';
import { waitingIn } from '../inbox/waiting';
import { runViews } from '../run-views';
import type { Windows } from '../windows/windows';
import type { HotkeyKey } from './plan';

export function hotkeyActions(host: Host, windows: Windows, cards: Cards): Record<HotkeyKey, () => unknown> {
  /** Pressed again, it goes on to the next run that waits. */
  function goToWaitingRun(): void {
    const waiting = [...new Set(waitingIn(runViews(host)).map(({ card }) => card.runId))];
    const here = waiting.findIndex((id) => windows.find('session', id)?.isFocused);
    const runId = waiting[(here + 1) % waiting.length];
    windows.show(runId ? { name: 'session', runId } : { name: 'home', route: inboxRoute });
  }

  function openPanel(): void {
    const runs = runViews(host);
    const run = runs.find(({ id }) => id === windows.lastRunId) ?? runs.findLast(isLive);
    windows.show(
      run ? { name: 'session', runId: run.id, intent: 'panel' } : { name: 'home', route: { section: 'settings' } },
    );
  }

  // Of two with the same keys the first keeps them, so a clash can never turn another hotkey into Allow.
  return {
    'hotkeys.dashboard': () => windows.show({ name: 'home' }),
    'hotkeys.newSession': () => windows.show({ name: 'new-session' }),
    'hotkeys.needsMe': goToWaitingRun,
    'hotkeys.quickAdd': () => windows.show({ name: 'quick-add' }),
    'hotkeys.panel': openPanel,
    'hotkeys.deny': () => cards.press('deny'),
    'hotkeys.allow': () => cards.press('allow'),
  };
}
