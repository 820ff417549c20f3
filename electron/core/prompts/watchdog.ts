import type { Run } from '../engine/types';
import { clip, formatDuration } from '../format';
import type { BackgroundTask } from '../run/agent/events';
import { notesBlock, usersWords } from './handoff';

const list = (lines: string[]): string => lines.map((line) => `- ${clip(line, 300)}`).join('\n');

export const backgroundIsSilent = (quietMs: number, tasks: BackgroundTask[]): string =>
  `Sentinel here: I have seen no progress for ${formatDuration(quietMs)} in the background work that you are waiting for:\n` +
  `${list(tasks.map(({ id, description }) => `${id}: ${description}`))}\n` +
  'Check on it. If it will never end, stop it and go on another way. If it only needs more time, end your turn.';

export const jobsAfterExit = (ended: string[], spared: string[]): string =>
  [
    'Sentinel here: your earlier process has ended.',
    ended.length > 0 && `These ended with it. Start again any that you still need:\n${list(ended)}`,
    spared.length > 0 && `These were detached, and I left them running:\n${list(spared)}`,
  ]
    .filter(Boolean)
    .join('\n');

/** The milestones come with the briefing, as for any fresh context. */
export const takeOverWithoutNotes = ({ instructions, notes, changes }: Run): string =>
  [
    'Sentinel here: you are taking over work from an earlier context, which got stuck and could not write notes. ' +
      'Look at the files to see what is done, then carry on.',
    usersWords(instructions, 'the files'),
    notes.last &&
      `These are the last notes. Work went on after them.\n${notesBlock(notes.path ?? '', notes.last.text)}`,
    changes.paths.length > 0 && `Files that changed in this run, the latest last:\n${list(changes.paths)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
