import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { second } from '@core/format';
import { cleanEnvironment } from './environment';
import { findExecutable } from './executables';

export interface Commit {
  hash: string;
  subject: string;
  at: number;
}

const timeout = 15 * second;
const maxBuffer = 8 * 1024 * 1024;
const maxCommits = 500;

/** Looking must take no lock from the agent, and run no helper program that the repository names. */
const onlyLook =
  '--no-optional-locks -c diff.autoRefreshIndex=false -c core.fsmonitor=false -c log.showSignature=false'.split(' ');
const plainOutput = ['--literal-pathspecs', '-c', 'core.quotePath=false', '-c', 'color.ui=never'];
const showsDiffs = new Set(['diff', 'log', 'show']);

/** What git prints. Rejects if it is missing, fails, takes over 15 seconds or prints over 8 MB. */
export async function git(folder: string, [verb = '', ...args]: string[]): Promise<string> {
  const env = cleanEnvironment(process.env);
  const program = findExecutable('git', env);
  if (!program) throw new Error('git was not found');
  const noHelpers = showsDiffs.has(verb) ? ['--no-ext-diff', '--no-textconv'] : [];
  const options = { cwd: folder, env, timeout, maxBuffer, windowsHide: true };
  const all = [...onlyLook, ...plainOutput, verb, ...noHelpers, ...args];
  return (await promisify(execFile)(program, all, options)).stdout;
}

/**
 * The current branch's commits after `since` (milliseconds), newest first. None where there is no repository.
 * Git keeps whole seconds, so a commit of that very second counts as earlier.
 */
export async function commitsSince(folder: string, since: number): Promise<Commit[]> {
  const range = [`--since=${new Date(since + second).toISOString()}`, `--max-count=${maxCommits}`];
  const log = await git(folder, ['log', ...range, '--format=%h %ct %s']).catch(() => '');
  return [...log.matchAll(/^(\w+) (\d+) (.*)$/gm)].map(([, hash = '', seconds, subject = '']) => ({
    hash,
    subject,
    at: Number(seconds) * second,
  }));
}
