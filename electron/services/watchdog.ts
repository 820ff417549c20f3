import { statSync } from 'node:fs';
import type { Effects } from '@core/engine/types';
import type { Signs } from '@core/features/watchdog/state';
import { second } from '@core/format';
import { finiteBackground } from '@core/run/turn/selectors';
import { currentContext } from '@core/run/usage/selectors';
import { readPromptBox } from '../agents/claude/prompt-box';
import { taskOutputPath } from '../agents/claude/task-output';
import { readIdlePrompt } from '../agents/gemini/screen';
import type { RunHandle } from '../host/run-handle';
import type { Env } from '../system/environment';
import { readTailText } from '../system/file-tail';
import { identity } from '../system/orphans';
import { listProcesses, processTree, reapedCpuSeconds } from '../system/process-tree';
import type { Service } from './service';

/** Of one core. A loop that polls and sleeps stays well below it. */
const busyShare = 0.1;
const promptReaders = { claude: readPromptBox, gemini: readIdlePrompt };

const hasWords = (line: string): boolean => /[\p{L}\p{N}]/u.test(line);

interface Sample {
  at: number;
  /** Without the symbols that blink. */
  words: string;
  transcriptBytes?: number;
  /** A poll that prints the same line again has nothing new to say. */
  lastLines: string;
  /** By process, of all that the client has started. */
  cpuSeconds: Map<string, number>;
}

/** The last line, without what changes while nothing happens: the time of day, and a count of tries. */
export function gistOfOutput(output: string): string {
  const line = (
    output
      .trimEnd()
      .split(/[\r\n]/)
      .at(-1) ?? ''
  ).replaceAll(/\d\d?:\d\d(:\d\d(\.\d+)?)?/g, '');
  return /wait|poll|retry|attempt|pending|not (yet|ready)|refused/i.test(line) ? line.replaceAll(/\d+/g, '') : line;
}

/** Both clients draw a dialog under a solid line, and begin it with its question. */
function dialogText(lines: string[]): string {
  const top = lines.findLastIndex(
    (line, row) => /^\s*╭?[─━▔]{8}/.test(line) && lines.slice(row + 1).filter(hasWords).length > 1,
  );
  const worded = lines
    .slice(top + 1)
    .filter(hasWords)
    .map((line) => line.replaceAll('│', '').trim());
  return (top < 0 ? worded.slice(-4) : worded.slice(0, 4)).join(' · ');
}

async function takeSample(run: RunHandle, lines: string[], env: Env): Promise<Sample> {
  const transcript = currentContext(run.state)?.transcript ?? '';
  const outputs = finiteBackground(run.state).map(({ id }) => readTailText(taskOutputPath(transcript, id, env), 500));
  const jobs = processTree(await listProcesses(), run.pid ? [run.pid] : []).filter(({ pid }) => pid !== run.pid);
  return {
    at: Date.now(),
    words: lines.join('').replaceAll(/[^\p{L}\p{N}]/gu, ''),
    transcriptBytes: statSync(transcript, { throwIfNoEntry: false })?.size,
    lastLines: outputs.map(gistOfOutput).join('\n'),
    cpuSeconds: new Map(jobs.map((job) => [identity(job), job.cpuSeconds + reapedCpuSeconds(job.pid)])),
  };
}

function hasProgressed(before: Sample, now: Sample): boolean {
  const spent = [...now.cpuSeconds].reduce((sum, [job, used]) => sum + used - (before.cpuSeconds.get(job) ?? 0), 0);
  const isBusy = spent > (busyShare * (now.at - before.at)) / second;
  return isBusy || now.transcriptBytes !== before.transcriptBytes || now.lastLines !== before.lastLines;
}

/** Looks for signs of life in a run whose hooks have gone quiet. */
export const serveWatchdog: Service = (host) => {
  const samples = new WeakMap<RunHandle, Sample>();

  async function look({ since, asksForRedraw }: Effects['signs.look'], run: RunHandle): Promise<Signs> {
    const terminal = run.ensureTerminal();
    const screen = await terminal.screen();
    const sample = await takeSample(run, screen.lines, run.env ?? (await host.environment));
    const hasDrawn = terminal.hasDrawnSince(since) || (asksForRedraw && (await terminal.redraws()));
    // One from an earlier silence says nothing about this one.
    const earlier = samples.get(run);
    const before = earlier && since - earlier.at < 10 * second ? earlier : sample;
    samples.set(run, sample);
    const box = promptReaders[run.state.process.target.agent](screen);
    const withoutPrompt = before.words === sample.words ? 'still' : 'moving';
    return {
      hasDrawn,
      hasProgressed: before !== sample && hasProgressed(before, sample),
      hasUserTyped: terminal.lastTypedAt > since,
      screen: box ? (box.draft ? 'draft' : 'prompt') : withoutPrompt,
      text: dialogText(screen.lines),
    };
  }

  host.effects.handle('signs.look', async ({ since, asksForRedraw }, run) => {
    const signs = await look({ since, asksForRedraw }, run);
    if (host.runs.find(run.id) === run) run.dispatch({ type: 'signs.seen', since, asksForRedraw, ...signs });
  });
};
