import { readFileSync, statSync } from 'node:fs';
import type { NotesFile } from '@core/run/notes/status';
import type { Host } from './host';

/** A larger file is not notes. It counts as none, so nothing is cleared over it. */
const maxNotesBytes = 1024 * 1024;

function readNotes(path: string): NotesFile | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > maxNotesBytes) return undefined;
    const text = new TextDecoder().decode(readFileSync(path)).replaceAll('\r\n', '\n');
    return { stamp: `${stats.mtimeMs}/${stats.size}/${stats.ino}`, text };
  } catch {
    return undefined;
  }
}

/** Synchronous, so that the request for notes can still ride on the hook that is being answered. */
export function serveNotes({ effects }: Host): void {
  effects.handle('notes.read', ({ path }, run) => run.dispatch({ type: 'notes.read', file: readNotes(path) }));
}
