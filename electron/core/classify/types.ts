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
  /** Follows symlinks. It must accept paths that do not exist. */
  realPath?: (path: string) => string;
}

export interface Span {
  start: number;
  end: number;
}

export interface Finding {
  category: Category;
  reason: Phrase;
  /** The deciding part of a shell command. */
  span?: Span;
}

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
}

export interface UserRule {
  /** A command's leading words or an MCP tool's name, with `*` as a wildcard. */
  match: string;
  category: Category;
}

export type Dialect = 'bash' | 'powershell' | 'cmd';
