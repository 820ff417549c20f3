import type { Feature, Slices } from '../../engine/types';
import { isNotesPath } from '../notes/file';
import { folderOf } from '../workspace/feature';

declare module '../../engine/types' {
  interface Slices {
    /** The files that changed most recently, the latest last. */
    changes: { paths: string[] };
  }
}

const maxPaths = 100;

function add(state: Slices['changes'], paths: string[]): void {
  const latest = paths.slice(-maxPaths);
  state.paths = [...state.paths.filter((path) => !latest.includes(path)), ...latest].slice(-maxPaths);
}

/** For a context that must take over without notes. */
export const changes: Feature<'changes'> = {
  name: 'changes',
  initial: { paths: [] },
  on: {
    'checkpoint.taken'(state, { checkpoint, paths }) {
      if (checkpoint.reason !== 'start' && paths.length > 0) add(state, paths);
    },
    'file.edited'(state, { path }, { run }) {
      if (isNotesPath(path, run)) return;
      const [file, folder] = [path.replaceAll('\\', '/'), `${folderOf(run).replaceAll('\\', '/')}/`];
      add(state, [file.startsWith(folder) ? file.slice(folder.length) : file]);
    },
  },
};
