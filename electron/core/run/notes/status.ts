export type NotesStatus = 'continue' | 'done' | 'needs-user';

const statusLine = /^[\s>#*_`-]*status[\s*_`]*[:：][\s*_`]*(continue|done|needs[\s_-]?user)[\s*_`.]*$/i;

/** The last status line counts, since a task list may have its own. Notes without one continue. */
export function statusOf(notes: string): NotesStatus {
  const line = notes.split('\n').findLast((candidate) => candidate.length < 80 && statusLine.test(candidate));
  const word = statusLine.exec(line ?? '')?.[1]?.toLowerCase() ?? 'continue';
  return word === 'continue' || word === 'done' ? word : 'needs-user';
}
