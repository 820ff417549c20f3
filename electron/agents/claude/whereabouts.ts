import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { currentContext } from '@core/run/usage/selectors';
import { z } from 'zod';
import { keepOutOfCommits } from '../../system/git-excludes';
import type { LaunchSite } from '../agent';
import type { Meter } from './meter';

const report = z.object({
  session_id: z.string(),
  transcript_path: z.string(),
  cwd: z.string(),
  agent_id: z.string().optional(),
});

/** The client shortens a longer name, and adds a hash. */
const longestFolderName = 200;

const allProjects = (transcript: string): string => dirname(dirname(transcript));

function isFiledUnder(folder: string, transcript: string): boolean {
  const name = folder.replaceAll(/[^a-zA-Z0-9]/g, '-');
  const filedUnder = basename(dirname(transcript));
  return name.length > longestFolderName
    ? filedUnder.startsWith(name.slice(0, longestFolderName))
    : filedUnder === name;
}

/**
 * The client files a transcript under the name of its session's folder, and moves it when that changes: with a worktree
 * or `/cd`, but not with the shell's `cd`. So that folder is `cwd` or one above it.
 */
export function sessionFolder(cwd: string, transcript: string): string | undefined {
  if (isFiledUnder(cwd, transcript)) return cwd;
  return dirname(cwd) === cwd ? undefined : sessionFolder(dirname(cwd), transcript);
}

/** A full disk or a power cut can leave an empty file, on which the client's resume fails. */
const holdsAnything = (path: string): boolean => existsSync(path) && statSync(path).size > 0;

/** Also finds one that moved just before the process ended. */
export function isTranscriptKept(transcript: string): boolean {
  if (holdsAnything(transcript)) return true;
  const projects = allProjects(transcript);
  const folders = existsSync(projects) ? readdirSync(projects) : [];
  return folders.some((folder) => holdsAnything(join(projects, folder, basename(transcript))));
}

/** Gives a function that takes any hook or status, and follows the session to another folder. */
export function followSession({ run, host }: LaunchSite, meter: Meter): (body: unknown) => void {
  const checkouts = new Set<string>();

  function keepWorktreesOutOfCommits(cwd: string): void {
    const checkout = /^(.+?)[\\/]\.claude[\\/]worktrees[\\/]/.exec(cwd)?.[1];
    if (checkout === undefined || checkouts.has(checkout)) return;
    checkouts.add(checkout);
    try {
      keepOutOfCommits(checkout, '.claude/worktrees');
    } catch (error) {
      host.log.error(`Could not keep the worktrees of ${checkout} out of commits`, error);
    }
  }

  return (body) => {
    const seen = report.safeParse(body).data;
    if (!seen) return;
    const { session_id: sessionId, transcript_path: transcript, cwd } = seen;
    keepWorktreesOutOfCommits(cwd);
    const context = currentContext(run.state);
    const { root } = run.state.process;
    if (seen.agent_id || context?.sessionId !== sessionId || root === undefined) return;
    const hasMoved = transcript !== context.transcript;
    const folder = sessionFolder(cwd, transcript) ?? root;
    // A status can be late, and name a place that the transcript has left.
    if ((!hasMoved && folder === root) || !existsSync(transcript)) return;
    // The guard goes by this folder, so only a move among the client's own files, which it protects, counts.
    if (allProjects(transcript) !== allProjects(context.transcript)) return;
    meter.followMove(transcript);
    run.dispatch({ type: 'agent.moved', root: folder, transcript });
  };
}
