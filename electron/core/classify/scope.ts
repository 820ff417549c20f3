import { MANY_PROCESSES, UNKNOWN } from './text';
import type { Dialect, Place } from './types';

/** The state of one shell process. */
export class Scope {
  cwd: string;
  dialect: Dialect;
  /** On another machine or in a container, where the project's boundary means nothing. */
  remote: boolean;
  positional: string[] | undefined;
  readonly pushedFolders: string[] = [];
  readonly #variables = new Map<string, string[]>();
  readonly #parent: Scope | undefined;

  constructor(cwd: string, dialect: Dialect, parent?: Scope) {
    this.cwd = cwd;
    this.dialect = dialect;
    this.remote = parent?.remote ?? false;
    this.positional = parent?.positional;
    this.#parent = parent;
  }

  child(dialect = this.dialect): Scope {
    return new Scope(this.cwd, dialect, this);
  }

  /** An array's elements, or a scalar's one value. Undefined when the variable's value is not known. */
  get(name: string): string[] | undefined {
    if (name === 'PWD') return [this.cwd];
    if (name === '@' || name === '*') return this.positional;
    if (/^[1-9]$/.test(name)) return this.positional && [this.positional[Number(name) - 1] ?? ''];
    return this.#variables.get(name) ?? this.#parent?.get(name);
  }

  text(name: string): string {
    return this.get(name)?.join(' ') ?? UNKNOWN;
  }

  set(name: string, values: string[]): void {
    this.#variables.set(name, values);
  }
}

export function startingScope(place: Place, cwd: string, dialect: Dialect): Scope {
  const { home, root, tempDirs, sentinelDirs, virtualEnv } = place;
  const temp = tempDirs[0] ?? '/tmp';
  const scope = new Scope(cwd, dialect);
  const environment = {
    HOME: home,
    USERPROFILE: home,
    HOMEPATH: home,
    USER: home.split(/[\\/]/).at(-1),
    USERNAME: home.split(/[\\/]/).at(-1),
    APPDATA: `${home}/AppData/Roaming`,
    LOCALAPPDATA: `${home}/AppData/Local`,
    PROFILE: `${home}/Documents/PowerShell/profile.ps1`,
    XDG_CONFIG_HOME: `${home}/.config`,
    XDG_DATA_HOME: `${home}/.local/share`,
    XDG_CACHE_HOME: `${home}/.cache`,
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    SYSTEMDRIVE: 'C:',
    HOMEDRIVE: '',
    SYSTEMROOT: 'C:/Windows',
    WINDIR: 'C:/Windows',
    PROGRAMFILES: 'C:/Program Files',
    PROGRAMDATA: 'C:/ProgramData',
    SHELL: '/bin/bash',
    // The shell's parent is the agent.
    PPID: MANY_PROCESSES,
    IFS: ' ',
    CLAUDE_PROJECT_DIR: root,
    VIRTUAL_ENV: virtualEnv,
    SENTINEL_HOME: sentinelDirs[0],
  };
  for (const [name, value] of Object.entries(environment)) if (value !== undefined) scope.set(name, [value]);
  return scope;
}
