import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import type { Call } from '@core/app/commands';
import type { RunView } from '@core/app/run-view';
import { mask, maskData } from '@core/mask';
import { phrase, Refusal } from '@core/phrase';
import { replaceUnseen, reveal } from '@core/unseen';
import type { Command } from 'commander';

/** Where a command line runs: in a terminal, or typed into Claude Code after `/cr`. */
export interface Cli {
  /** Starts the app if need be. */
  call: Call;
  /** Works on the store itself if the app is not running. For settings only. */
  callSettings: Call;
  /** The running app's process id, if there is one. */
  runningApp(): Promise<number | undefined>;
  print(line: string): void;
  /** Ends the command with a non-zero exit, where that means anything. */
  fail(): void;
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  home: string;
}

export type Verb = (program: Command, cli: Cli) => void;

const escaped = (character: string): string =>
  character.replaceAll(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** What is printed shows no secret, hides nothing and does not act on the terminal. JSON stays JSON. */
export function asText(text: string): string {
  const data = /^[[{]/.test(text) ? parsedJson(text) : undefined;
  if (data === undefined) return reveal(mask(text));
  return replaceUnseen(JSON.stringify(maskData(data), undefined, text.includes('\n') ? 2 : 0), escaped);
}

function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const hasEnded = ({ process: { phase } }: RunView): boolean => phase === 'exited' || phase === 'interrupted';

/** The runs whose project or worktree lies most closely around the folder. */
async function runsAround(cli: Cli): Promise<{ nearest: RunView[]; live: RunView[] }> {
  const here = realpathSync.native(cli.cwd) + sep;
  const depthOf = (folder = ''): number =>
    folder && here.startsWith(folder.replace(/[\\/]?$/, sep)) ? folder.length : 0;
  const depth = ({ project, process }: RunView): number => Math.max(depthOf(project), depthOf(process.root));
  const runs = (await cli.call('run.list', {})).filter(({ host }) => !host);
  const deepest = Math.max(1, ...runs.map(depth));
  const nearest = runs.filter((run) => depth(run) === deepest);
  const live = nearest.filter((run) => !hasEnded(run));
  // A run in a worktree is not at work in its project's own folder.
  const atWorkHere = live.filter(({ project, process }) => depthOf(process.root ?? project) > 0);
  return { nearest, live: atWorkHere.length > 0 ? atWorkHere : live };
}

/** The project whose settings hold here: in a run's worktree or subfolder, that run's. */
export async function projectHere(cli: Cli): Promise<string> {
  const around = (await cli.runningApp()) === undefined ? undefined : await runsAround(cli).catch(() => undefined);
  return around?.live[0]?.project ?? realpathSync.native(cli.cwd);
}

/** `--run`, else the run that the command is called from, else the one in this folder. */
export async function pickRun(program: Command, cli: Cli): Promise<string> {
  const named = program.opts<{ run?: string }>().run?.trim() ?? cli.env.SENTINEL_RUN;
  if (named) return named;
  const { nearest, live } = await runsAround(cli);
  if (live.length > 1) {
    throw new Refusal(
      phrase('Several runs are in this folder. Pick one with --run: {{ids}}', {
        ids: live.map(({ id }) => id).join(', '),
      }),
    );
  }
  const run = live[0] ?? nearest.at(-1);
  if (!run)
    throw new Refusal(phrase('No run is in this folder. Pick one with --run ID; "sentinel status" lists them.'));
  return run.id;
}

export function table(rows: string[][]): string {
  const widths = rows[0]?.map((_cell, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
