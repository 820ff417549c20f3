import type { JournalEntry } from '../../engine/types';

export interface NotesRecord {
  at: number;
  text: string;
  /** The handoff that carried these notes; none if the context went on, or the work ended. */
  number?: number;
  /** The next context was sent them. */
  received: boolean;
  /** And then responded, with words or a tool call. */
  resumed: boolean;
}

export const handoffKinds = ['notes', 'handoff', 'message', 'reading'] as const;

/** Each set of notes, oldest first, with what became of it. */
export function notesRecords(entries: readonly JournalEntry[]): NotesRecord[] {
  const records: NotesRecord[] = [];
  let awaited: NotesRecord | undefined;
  for (const entry of entries) {
    const latest = records.at(-1);
    if (entry.kind === 'notes') {
      records.push({ at: entry.at, text: entry.text, received: false, resumed: false });
      awaited = undefined;
    } else if (entry.kind === 'handoff' && latest) {
      awaited = { ...latest, at: entry.at, number: entry.number, received: false, resumed: false };
      if (latest.number === undefined) records.pop();
      records.push(awaited);
    } else if (entry.kind === 'message' && entry.source === 'handoff' && awaited) awaited.received = true;
    else if (entry.kind === 'reading' && awaited?.received) awaited.resumed = true;
  }
  return records;
}
