/** The walls around a command. All else on the disk can be read and not written, and no other host can be reached. */
export interface Confinement {
  /** Where it runs. */
  folder: string;
  /** Keeps even `folder` from being written. */
  looksOnly?: boolean;
  /** The repository's git folder, which lies elsewhere for a worktree or a subfolder. Writable. */
  repository?: string;
  /** The temp folder and the package caches. Writable. */
  shared: string[];
  /** Exceptions inside what is writable. */
  readOnly: string[];
  hidden: string[];
  /** Each is a name, `*.name` or an address, with an optional port. */
  hosts: string[];
}

export const writableIn = ({ folder, looksOnly, repository, shared }: Confinement): string[] =>
  looksOnly ? shared : [...shared, ...(repository ? [repository] : []), folder];
