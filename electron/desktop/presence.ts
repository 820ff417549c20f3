import { second } from '@core/format';
import { leftAt } from '@core/run/presence';
import { powerMonitor } from 'electron';
import type { Host } from '../host/host';

/** Leaving is noticed at leisure; a return is noticed soon, since requests are filed until then. */
const pollMs = { here: 30 * second, away: 3 * second };

export function followPresence(host: Host): void {
  const { world } = host;
  // A display that nobody has touched, as on a server, reports a long idle time from the first moment.
  const launchedAt = Date.now();
  let locked = false;
  let timer: NodeJS.Timeout | undefined;

  function look(): void {
    const [now, mode] = [Date.now(), host.settings.for().away];
    const activeAt = Math.max(launchedAt, now - powerMonitor.getSystemIdleTime() * second);
    const since = leftAt(mode, { now, locked, activeAt });
    const away = since !== undefined;
    clearTimeout(timer);
    if (mode === 'auto') timer = setTimeout(look, away ? pollMs.away : pollMs.here);
    // In this order, whoever sees `away` change can read when the absence began.
    if (away) world.set('awaySince', world.state.awaySince ?? since);
    world.set('away', away);
    if (!away) world.set('awaySince', undefined);
  }

  function setLocked(value: boolean): void {
    locked = value;
    look();
  }

  powerMonitor.on('lock-screen', () => setLocked(true));
  powerMonitor.on('unlock-screen', () => setLocked(false));
  world.on('changed', (key) => key === 'settings' && look());
  host.onClose(() => clearTimeout(timer));
  look();
}
