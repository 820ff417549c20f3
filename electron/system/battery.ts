import { localProcesses } from './process-tree';

export interface Battery {
  percent?: number | null;
  acConnected?: boolean | null;
}

const windowsListing =
  "Get-CimInstance Win32_Battery | ForEach-Object { $_.EstimatedChargeRemaining, $_.BatteryStatus -join '|' }";
/** Win32_Battery's codes for discharging, low and critical. */
const draining = new Set(['1', '4', '5']);

/** On Windows systeminformation would keep four PowerShells running for good, so one is asked and let go. */
export async function readBatteries(source = localProcesses): Promise<Battery[]> {
  if (source.platform !== 'win32') return (await import('systeminformation/battery')).battery();
  const listing = await source.run('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', windowsListing]);
  return [...listing.matchAll(/^(\d+)\|(\d+)/gm)].map(([, percent, status = '']) => ({
    percent: Number(percent),
    acConnected: !draining.has(status),
  }));
}
