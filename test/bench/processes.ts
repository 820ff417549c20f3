import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const ticksPerSecond = 100;

const read = (pid, name) => {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
};

/** The app's own processes: the main one, its launcher and Chromium's helpers, and not what runs in its terminals. */
function ownProcesses(pid) {
  // Chromium starts its network service from a thread of its own.
  const threads = readdirSync(`/proc/${pid}/task`);
  const children = threads.flatMap((thread) => read(pid, `task/${thread}/children`).split(' ')).filter(Boolean);
  return [
    pid,
    ...children.filter((child) => /--type=|main\/launcher\.js/.test(read(child, 'cmdline'))).flatMap(ownProcesses),
  ];
}

const total = (app, figure) => ownProcesses(app.process().pid).reduce((sum, pid) => sum + figure(pid), 0);

export const pssMegabytes = (app) =>
  total(app, (pid) => Number(/^Pss:\s+(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0)) / 1024;

/** In percent of one core, with the programs that the app ran and waited for. */
export async function cpuPercent(app, seconds) {
  const ticksOf = (pid) =>
    read(pid, 'stat')
      .split(') ')
      .at(-1)
      .split(' ')
      .slice(11, 15)
      .reduce((sum, ticks) => sum + Number(ticks), 0);
  const before = total(app, ticksOf);
  await sleep(seconds * 1000);
  return ((total(app, ticksOf) - before) / ticksPerSecond / seconds) * 100;
}
