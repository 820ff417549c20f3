import { uptime } from 'node:os';
import { formatDuration, minute, second } from '@core/format';
import { phrase } from '@core/phrase';
import type { Host } from './host';

const lookEvery = 5 * second;
/** Smaller steps are the ordinary work of time servers. */
const leastJump = minute;

/** Uptime counts a laptop's sleep, so only setting the clock moves this. */
const bootTime = (): number => Date.now() - uptime() * second;

/** Says when the system's clock is set, and has each run look at its deadlines again. */
export function watchClock(host: Host): void {
  let bootedAt = bootTime();
  const timer = setInterval(() => {
    const jump = bootTime() - bootedAt;
    bootedAt += jump;
    if (Math.abs(jump) < leastJump) return;
    const time = formatDuration(Math.round(Math.abs(jump) / minute) * minute);
    host.problems.report(
      'clock',
      jump > 0
        ? phrase('The clock jumped ahead by {{time}}. Wake-ups and waits that it passed are due now.', { time })
        : phrase('The clock went back by {{time}}. Wake-ups and waits that had begun take that much longer.', { time }),
    );
    host.runs.tick();
  }, lookEvery);
  host.onClose(() => clearInterval(timer));
}
