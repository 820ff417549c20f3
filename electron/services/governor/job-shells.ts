import { uptime } from 'node:os';
import type { Job } from '@core/features/load/slots';
import { second } from '@core/format';
import { hidden } from '@core/mask';
import { type ProcessInfo, type ProcessSource, readProcFile } from '../../system/process-tree';

export interface Candidate {
  process: ProcessInfo;
  commandLine: string;
  startedAt: number;
}

const windowsEpoch = Date.UTC(1601, 0);
/** `ps` tells a start only to the second. */
const clockSlack = 1.5 * second;

function startTime({ started }: ProcessInfo, platform: NodeJS.Platform): number {
  if (platform === 'linux') return Date.now() - uptime() * second + started * 10;
  return platform === 'win32' ? windowsEpoch + started / 1e4 : started;
}

async function commandLines(pids: number[], source: ProcessSource): Promise<string[]> {
  if (source.platform === 'linux') return Promise.all(pids.map((pid) => readProcFile(pid, 'cmdline')));
  const script = String.raw`Get-CimInstance Win32_Process | ForEach-Object { "$($_.ProcessId) $($_.CommandLine)" -replace '\s+', ' ' }`;
  const listing = await (source.platform === 'win32'
    ? source.run('powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', script])
    : source.run('/bin/ps', ['-axww', '-o', 'pid=,command=']));
  const lines = new Map(listing.split('\n').map((line) => [Number.parseInt(line), line.replace(/^\s*\d+/, '')]));
  return pids.map((pid) => lines.get(pid) ?? '');
}

export async function describeCandidates(processes: ProcessInfo[], source: ProcessSource): Promise<Candidate[]> {
  const lines = await commandLines(
    processes.map(({ pid }) => pid),
    source,
  );
  return processes.map((process, index) => ({
    process,
    commandLine: lines[index] ?? '',
    startedAt: startTime(process, source.platform),
  }));
}

/** An agent quotes a command, and may redirect its input, before it hands it to a shell. The words stay. */
const wordsOf = (text: string): string =>
  ` ${text
    .replaceAll(/\w*…$|\/dev\/null|\\012/g, ' ')
    .match(/\w+/g)
    ?.join(' ')} `;

/**
 * Which process runs each job: one that began after the job did, and whose command line holds the job's command with the
 * least else, though its parent's does not. Long commands choose first, as `npm test` is part of `npm test -- unit`.
 */
export function matchShells(jobs: readonly Job[], candidates: readonly Candidate[]): Map<string, ProcessInfo> {
  const all = candidates.map((candidate) => ({ ...candidate, words: wordsOf(candidate.commandLine) }));
  const shells = new Map<string, ProcessInfo>();
  for (const job of jobs.toSorted((a, b) => b.summary.length - a.summary.length)) {
    const wanted = job.summary
      .split(hidden)
      .filter((part) => /\w/.test(part))
      .map(wordsOf);
    const fitting = all.filter(
      ({ startedAt, words }) =>
        startedAt >= job.since - clockSlack && wanted.length > 0 && wanted.every((part) => words.includes(part)),
    );
    const [best] = fitting
      .filter(({ process }) => !fitting.some((other) => other.process.pid === process.parentPid))
      .filter(({ process }) => ![...shells.values()].includes(process))
      .toSorted((a, b) => a.words.length - b.words.length || a.startedAt - b.startedAt);
    if (best) shells.set(job.id, best.process);
  }
  return shells;
}
