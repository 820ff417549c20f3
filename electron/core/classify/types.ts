import type { Phrase } from '../phrase';
import type { Category } from './categories';

/** Where a call is made. Paths are absolute, in the platform's own spelling. */
export interface Place {
  cwd: string;
  /** The project's folder. */
  root: string;
  home: string;
  tempDirs: string[];
  platform: 'posix' | 'win32';
  /** The agent's configuration folders: its plans and memory under them do not count as outside. */
  agentDirs: string[];
  /** Changing anything in these is dangerous. The first is what `$SENTINEL_HOME` stands for. */
  sentinelDirs: string[];
  /** The Python environment that the agent's shell starts in. */
  virtualEnv?: string | undefined;
  /** Follows symlinks. It must accept paths that do not exist. */
  realPath?: (path: string) => string;
  disk?: Disk;
}

/** What only the disk can tell. It is asked rarely, so it may be slow. */
export interface Disk {
  /** Whether `name` in `cwd` is no branch or commit, but a file or folder with changes that are not staged. */
  checkoutDiscards(cwd: string, name: string): boolean;
  /** Whether this is a file with something in it, which git does not track. */
  isOnlyCopy(path: string): boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** Something that is deleted, with all that is under it. */
export interface Target {
  /** Absolute, with `/`, and with the links above it followed. On Windows it is in lower case, as `c:/users/dev`. */
  path: string;
  /**
   * Only what matches this under the folder `path` goes. It has the shell's `*`, `?` and `[…]`, and `**` for any depth.
   * As in the shell, it may also be a name as it stands, such as `[id].tsx`.
   */
  glob?: string;
}

export interface Finding {
  category: Category;
  reason: Phrase;
  /** The deciding part of a shell command. */
  span?: Span;
  /** On `delete`: all that goes. Absent when any of it cannot be known, or is not a file on this machine. */
  targets?: Target[];
  /** On `install`: it changes more than the project, the temp folder and the package caches. */
  outside?: boolean;
}

export interface SimpleCommand {
  /** Expanded and unquoted, wrappers such as `sudo` included. `…` stands for what is known only at run time. */
  words: string[];
  /** The names that it assigns, as in `CI=1 npm test`. An assignment alone has no words. */
  variables: string[];
  /** In a nested script, that of the command which runs the script. */
  span?: Span;
}

/** Docker or a virtual machine; a database; another service on this machine; `sudo`. */
export type Need = 'containers' | 'database' | 'service' | 'privileges';

export type Check = 'test' | 'build' | 'lint' | 'typecheck';

export interface Work {
  /** Builds, tests, installs and containers. */
  heavy: boolean;
  check?: Check;
  /** Never finishes by itself. */
  server: boolean;
}

export interface Classification {
  findings: Finding[];
  /** Why the call could not be read to its end. */
  unclear?: Phrase;
  work: Work;
  /** Every simple command, those in substitutions and nested scripts too. Absent when they cannot all be listed. */
  commands?: SimpleCommand[];
  /** What it needs that a sandbox does not give. */
  needs: Need[];
  /** It surely changes no file. False says nothing. */
  readOnly: boolean;
}

export interface UserRule {
  /** A command's leading words or an MCP tool's name, with `*` as a wildcard. */
  match: string;
  category: Category;
}

export type Dialect = 'bash' | 'powershell' | 'cmd';
