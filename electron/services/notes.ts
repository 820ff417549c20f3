import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type NotesFile, ownNotesName } from '@core/run/notes/file';
import { z } from 'zod';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { keepOutOfCommits } from '../system/git-excludes';
import { decodeText } from '../system/windows-files';

/** A larger file is not notes. Nothing is cleared over it. */
const maxNotesBytes = 1024 * 1024;
const maxStamps = 500;

const isTooLarge = (path: string): boolean => existsSync(path) && statSync(path).size > maxNotesBytes;

function readNotes(path: string): NotesFile | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > maxNotesBytes) return undefined;
    const text = decodeText(readFileSync(path)).replaceAll('\r\n', '\n');
    return { stamp: createHash('sha256').update(text).digest('base64url').slice(0, 22), text };
  } catch {
    return undefined;
  }
}

/** Gives each run a notes file of its own, and never one that the user wrote. */
export function serveNotes({ effects, runs, store, log }: Host): void {
  const written = store.document('notes', z.object({ stamps: z.array(z.string()) }), { stamps: [] });

  function isFreeFor(run: RunHandle, path: string): boolean {
    const mayGoOn = ({ state }: RunHandle): boolean =>
      state.process.phase !== 'exited' || state.process.restartAt !== undefined;
    if (runs.list().some((other) => other !== run && other.state.notes.path === path && mayGoOn(other))) return false;
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return true;
    return (
      stats.isFile() && (run.state.notes.path === path || written.value.stamps.includes(readNotes(path)?.stamp ?? ''))
    );
  }

  effects.handle('notes.locate', (_effect, run) => {
    const root = run.state.process.root ?? run.state.project;
    const configured = run.settings['autopilot.notesFile'];
    const own = ownNotesName(configured, run.id);
    const name = run.state.notes.path !== join(root, own) && isFreeFor(run, join(root, configured)) ? configured : own;
    const path = join(root, name);
    try {
      keepOutOfCommits(root, name);
    } catch (error) {
      log.error(`Could not keep ${path} out of commits`, error);
    }
    run.dispatch({ type: 'notes.located', path, file: readNotes(path) });
  });

  effects.handle('notes.read', async ({ path }, run) => {
    const file = readNotes(path);
    run.dispatch({ type: 'notes.read', file, isTooLarge: !file && isTooLarge(path) });
    // After the handoff's own answers and orders, which a save would only delay.
    await nextTurn();
    const { stamps } = written.value;
    if (file && !stamps.includes(file.stamp)) written.save({ stamps: [...stamps, file.stamp].slice(-maxStamps) });
  });
}
