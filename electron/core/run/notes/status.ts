export type NotesStatus = 'continue' | 'done' | 'needs-user';

const statusLine = /^([\s>#|+-]*)(?:(?:final|overall|handoff) )?(status|ステータス|状態|状态) ?(?:[:：=|-] ?(.*))?$/i;
const done = /^(?:all )?(?:done|completed?|finished|完了|已?完成)(?:$| ?[(（,.:;!。—–|-](.*))/i;
const needsUser = /^(?:needs?[ _-]?(?:the )?user|waiting (?:for|on) (?:the )?user)\b/i;
const nothingLeft = /\b(?:nothing|no|none)\b[^,;.]{0,30}?\b(?:left(?: to do)?|remain\w*|pending|open|to do)\b/gi;
const workLeft =
  /\b(?:but|except|remain\w*|left|next|to ?do|pending|partial\w*|still|open|only|not|for now|so far|continue)\b|残|还|未/i;
/** A sign-off may follow the status line; a list or a heading shows that the line was some task's own. */
const maxLinesAfter = 2;

const withoutMarks = (line: string): string =>
  line
    .slice(0, 300)
    .replace(/^(\s*)\* /, '$1- ')
    .replaceAll(/[*`"“”\p{Extended_Pictographic}\uFE0F\uFEFF✓]|(?<!\p{L})_|_(?!\p{L})/gu, '')
    .trimEnd();

function read(words: string): NotesStatus {
  if (needsUser.test(words)) return 'needs-user';
  const ending = done.exec(words);
  return ending && !workLeft.test((ending[1] ?? '').replaceAll(nothingLeft, '')) ? 'done' : 'continue';
}

/** The last status line decides. In doubt the work continues, since a wrong "done" ends the night. */
export function statusOf(notes: string): NotesStatus {
  const lines = notes
    .split('\n')
    .map(withoutMarks)
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
  const index = lines.findLastIndex((line) => statusLine.test(line));
  const [, indent = '', label, words] = statusLine.exec(lines[index] ?? '') ?? [];
  if (label === undefined) return 'continue';
  // Under a heading, the word is on the next line.
  const after = lines.slice(index + 1);
  const said = words || after.shift() || '';
  const isLast =
    after.length <= maxLinesAfter &&
    !after.some((line) => /^\s*(?:[#+-]|\d+[.)])/.test(line) || workLeft.test(line.replaceAll(nothingLeft, '')));
  const isOnly = lines.findIndex((line) => statusLine.test(line)) === index;
  const isOfTheWhole = label === 'STATUS' ? isLast || isOnly : isLast && !/^(?:\s{2}|\s*[|+-])/.test(indent);
  return isOfTheWhole ? read(said.trim()) : 'continue';
}
