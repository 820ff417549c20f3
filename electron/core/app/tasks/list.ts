import { phrase, Refusal } from '../../phrase';
import { maxOpenTasks } from './types';

export interface ListItem {
  text: string;
  isFinished: boolean;
  /** The index of the item that it builds on. */
  after?: number;
}

interface Entry {
  lines: string[];
  indent: number;
  /** The column at which its text begins. */
  margin: number;
  number?: number;
  heading?: string;
  isFinished: boolean;
}

export const maxListLength = 2_000_000;
export const listTooLong = (): Refusal =>
  new Refusal(phrase('A list has at most {{n}} items and 2 MB.', { n: maxOpenTasks }));

/** Notepad and PowerShell also save UTF-16. */
export const encodingOf = (bytes: Uint8Array): string =>
  ({ '255,254': 'utf-16le', '254,255': 'utf-16be' })[bytes.subarray(0, 2).join()] ?? 'utf-8';

const bullet = /^(?:[-*+–—]\s+|[-*](?=\[)|[•◦▪・●]\s*|\(?([\d０-９]{1,4})(?:[.)]\s+|[．）、]\s*))/;
const box = /^(?:\[([ xX✓✔-]?)\](?!\()|([☐□☑☒✅✓✔])\uFE0F?)\s*/;
const rule = /^([-*_=])(?: ?\1){2,}$/;
const fence = /^(```|~~~)/;
const finishedHeading = /^(done|finished|completed?|完了|已完成)\W*$/i;
const dependency = /\(after (?:#?(\d+)|(?:the )?(?:previous|above))\)$/i;

function markerOf(line: string): { length: number; number?: number; isFinished: boolean } | undefined {
  const [lead = '', digits] = bullet.exec(line) ?? [];
  const [check = '', inBrackets, symbol] = box.exec(line.slice(lead.length)) ?? [];
  if (!lead && !check) return undefined;
  const isFinished = /[^ ☐□]/.test(inBrackets ?? symbol ?? '') || /^~~.+~~$/.test(line.slice((lead + check).length));
  return { length: (lead + check).length, number: digits ? Number(digits.normalize('NFKC')) : undefined, isFinished };
}

function headingOf(line: string, next: string): string | undefined {
  if (/^#{1,6}\s/.test(line)) return line.replace(/^#+/, '').trim();
  if (markerOf(line)) return undefined;
  const isLabel = /[:：]$/.test(line) && markerOf(next) !== undefined;
  const isSetApart = /^(={3,}|-{3,})$/.test(next) || /^\*\*[^*]+\*\*$/.test(line);
  return line && (isLabel || isSetApart) ? line.replaceAll(/^\*\*|\*\*$|[:：]$/g, '') : undefined;
}

function entriesOf(lines: string[]): Entry[] {
  const hasMarkers = lines.some((line) => !rule.test(line.trim()) && markerOf(line.trim()));
  const entries: Entry[] = [];
  let open: Entry | undefined;
  let heading: string | undefined;
  let [isFenced, isAfterGap] = [false, false];
  for (const [index, whole] of lines.entries()) {
    const line = whole.trim();
    const indent = whole.length - whole.trimStart().length;
    const isCode: boolean = isFenced || fence.test(line);
    if (fence.test(line)) isFenced = !isFenced;
    const isNested = open !== undefined && indent > open.indent + 1;
    const title = headingOf(line, lines[index + 1]?.trim() ?? '');
    const marker = hasMarkers ? markerOf(line) : { length: 0, isFinished: false };
    if (isCode || isNested || !line) {
      open?.lines.push(whole.slice(Math.min(indent, open.margin)));
    } else if (title !== undefined || rule.test(line) || /^(<!--.*-->|[-*+])$/.test(line)) {
      heading = title ?? heading;
      open = undefined;
    } else if (marker) {
      const isFinished = marker.isFinished || finishedHeading.test(heading ?? '');
      const margin = indent + Math.min(marker.length, 4);
      open = { lines: [line.slice(marker.length)], indent, margin, number: marker.number, heading, isFinished };
      entries.push(open);
    } else if (isAfterGap) {
      open = undefined;
    } else {
      open?.lines.push(line);
    }
    isAfterGap = !line;
  }
  return entries.filter((entry) => entry.lines.join('').trim());
}

/** A number is the one that is written before an earlier item, or else its place in the list. */
function predecessorOf(entries: Entry[], index: number, [note, digits]: RegExpExecArray): number {
  const earlier = entries.slice(0, index);
  const isNumbered = entries[index]?.number !== undefined;
  const named = isNumbered ? earlier.findLastIndex(({ number }) => number === Number(digits)) : Number(digits) - 1;
  const found = digits ? named : index - 1;
  if (!earlier[found]) throw new Refusal(phrase('"{{note}}" names no earlier item of the list.', { note }));
  return found;
}

/** Reads a list as people write one. Without any bullet, number or checkbox, each line is an item. */
export function readList(source: string): ListItem[] {
  if (source.length > maxListLength) throw listTooLong();
  if (source.includes('\0')) throw new Refusal(phrase('That is not a text file.'));
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const entries = entriesOf(lines.map((line) => line.replace(/^[\t\u3000]+/, (gap) => '    '.repeat(gap.length))));
  if (entries.filter(({ isFinished }) => !isFinished).length > maxOpenTasks) throw listTooLong();
  return entries.map(({ lines: [first = '', ...rest], heading, isFinished }, index) => {
    const note = dependency.exec(first);
    const body = [first.slice(0, note?.index), ...rest].map((line) => line.trimEnd()).join('\n');
    return {
      text: heading ? `${body.trim()}\n\n(Listed under: ${heading})` : body.trim(),
      isFinished,
      after: note && !isFinished ? predecessorOf(entries, index, note) : undefined,
    };
  });
}
