import { freemem, totalmem } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import type { Reading } from '@core/features/load/figures';
import { minute, second } from '@core/format';
import { readBatteries } from './battery';

/** Each on its own: the whole library takes ten times as long to load. */
const systemProbes = {
  cpu: async () => (await import('systeminformation/cpu-current-load')).cpuCurrentLoad(),
  // On Windows the library asks PowerShell for the swap, and Node's "free" is already what is available.
  memory: async () =>
    process.platform === 'win32'
      ? { available: freemem(), total: totalmem(), swaptotal: 0, swapused: 0 }
      : (await import('systeminformation/mem')).mem(),
  battery: () => readBatteries(),
};

const batteryInterval = 2 * minute;
const patience = 10 * second;

/** What fails, or hangs, is unknown. */
async function orUnknown<Value>(probe: () => Promise<Value>): Promise<Value | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([probe(), delay(patience, undefined, { signal: done.signal })]);
  } catch {
    return undefined;
  } finally {
    done.abort();
  }
}

const asPercent = (value = Number.NaN): number | undefined =>
  Number.isFinite(value) ? Math.round(Math.min(100, Math.max(0, value))) : undefined;

/** Gives a function that reads the machine. Its CPU figure is the mean since the call before, so the first has none. */
export function machineSampler(probes = systemProbes): (isShown?: boolean) => Promise<Reading> {
  let hasBaseline = false;
  let battery: Reading['battery'];
  let batteryDue = 0;

  async function readBattery(isShown: boolean): Promise<void> {
    // Only the gauge uses it, and on Windows asking starts a program.
    if (Date.now() < batteryDue || (!isShown && process.platform === 'win32')) return;
    batteryDue = Date.now() + batteryInterval;
    const [first] = (await orUnknown(probes.battery)) ?? [];
    const percent = asPercent(first?.percent ?? undefined);
    battery = percent === undefined ? undefined : { percent, pluggedIn: Boolean(first?.acConnected) };
  }

  return async (isShown = true) => {
    const [load, memory] = await Promise.all([orUnknown(probes.cpu), orUnknown(probes.memory), readBattery(isShown)]);
    const cpu = hasBaseline ? asPercent(load?.currentLoad) : undefined;
    hasBaseline = load !== undefined;
    const reading = { at: Date.now(), cpu, battery };
    if (!memory?.available) return reading;
    const { available, total, swaptotal, swapused } = memory;
    return {
      ...reading,
      memory: asPercent(100 * (1 - available / total)),
      availableBytes: available,
      totalBytes: total,
      swapBytes: swaptotal ? swapused : undefined,
    };
  };
}
