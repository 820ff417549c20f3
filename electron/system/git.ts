import { second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { cleanEnvironment, type Env } from './environment';
import { findExecutable } from './executables';
import { type RunProgram, runProgram } from './program';

export interface Commit {
  hash: string;
  subject: string;
  at: number;
}

export interface GitOptions {
  input?: string;
  env?: Env;
  config?: Record<string, string>;
  timeout?: number;
  /** Exit codes that are answers, such as 1 for "none". */
  accept?: number[];
}

const maxCommits = 500;
const maxOutputBytes = 256 * 1024 * 1024;

/** Looking must take no lock from the agent, and run no helper program that the repository names. */
const onlyLook = {
  'diff.autoRefreshIndex': 'false',
  'core.fsmonitor': 'false',
  'log.showSignature': 'false',
  'core.quotePath': 'false',
  'color.ui': 'never',
};
/** The others, such as GIT_DIR and GIT_INDEX_FILE, would point git away from the folder that it is run in. */
const isPassedOn = (name: string): boolean => !/^GIT_(?!EXEC_PATH$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/i.test(name);

/** The fields of what git prints with `-z`. */
export const fieldsOf = (output: string): string[] => output.split('\0').slice(0, -1);
export const asFields = (items: string[]): string => items.map((item) => `${item}\0`).join('');

/** The user's own git, as their login shell finds it. */
export class Git {
  readonly #environment: Promise<Env>;
  readonly #run: RunProgram;

  constructor(environment: Promise<Env>, run = runProgram) {
    this.#run = run;
    this.#environment = environment.then((env) =>
      Object.fromEntries(Object.entries(cleanEnvironment(env)).filter(([name]) => isPassedOn(name))),
    );
  }

  /** Rejects if git is missing, fails, prints over 256 MB or outlasts the timeout, which is 15 seconds unless given. */
  async bytes(folder: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
    const { input, config, timeout = 15 * second, accept = [] } = options;
    const env = { ...(await this.#environment), GIT_OPTIONAL_LOCKS: '0', ...options.env };
    const file = findExecutable('git', env);
    if (!file) throw new Refusal(phrase('Git was not found. Install it, and put it on your PATH.'));
    // A task's worktree lies deeper than its project, and can pass Windows' 260 characters.
    const system = process.platform === 'win32' && { 'core.longpaths': 'true' };
    const settings = Object.entries({ ...onlyLook, ...system, ...config }).flatMap(([key, value]) => [
      '-c',
      `${key}=${value}`,
    ]);
    const call = { file, args: [...settings, ...args], cwd: folder, env, input, timeout, maxOutputBytes };
    const { code, wasCutOff, output, complaint } = await this.#run(call);
    if (!wasCutOff && code !== null && [0, ...accept].includes(code)) return output;
    throw new Error(`git ${args[0]}: ${wasCutOff ? 'took too long or printed too much' : complaint.trim()}`);
  }

  async text(folder: string, args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(folder, args, options)).toString();
  }

  /**
   * The current branch's commits after `since` (milliseconds), newest first. None where there is no repository.
   * Git keeps whole seconds, so a commit of that very second counts as earlier.
   */
  async commitsSince(folder: string, since: number): Promise<Commit[]> {
    const range = [`--since=${new Date(since + second).toISOString()}`, `--max-count=${maxCommits}`];
    const log = await this.text(folder, ['log', ...range, '--format=%h %ct %s']).catch(() => '');
    return [...log.matchAll(/^(\w+) (\d+) (.*)$/gm)].map(([, hash = '', seconds, subject = '']) => ({
      hash,
      subject,
      at: Number(seconds) * second,
    }));
  }
}
