/** Each keeps its ending, so that joined they are the text again. As in git, only LF ends a line. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** A header counts from 1, except that an empty range names the line before it. */
function rangeOf(start = '', count = '1'): [from: number, to: number] {
  const from = Number(start) - (count === '0' ? 0 : 1);
  return [from, from + Number(count)];
}

/** The new text, with one of the hunks as it was in the old. None if there is no such hunk. */
export function withoutHunk(oldText: string, newText: string, hunks: string, index: number): string | undefined {
  const headers = linesOf(hunks).filter((line) => line.startsWith('@@'));
  const header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(headers[index] ?? '');
  if (!header) return undefined;
  const [from, to] = rangeOf(header[3], header[4]);
  const lines = linesOf(newText);
  const before = linesOf(oldText).slice(...rangeOf(header[1], header[2]));
  return [...lines.slice(0, from), ...before, ...lines.slice(to)].join('');
}

const maxQuotedLines = 12;
const maxQuotedLength = 300;

/** What a comment on these lines, counted from 1, keeps of them. */
export const quoteOf = (lines: string[], first: number, last: number): string[] =>
  lines.slice(first - 1, Math.min(last, first - 1 + maxQuotedLines)).map((line) =>
    line
      .replace(/\r?\n$/, '')
      .slice(0, maxQuotedLength)
      .toWellFormed(),
  );

/** Where quoted lines begin now: the nearest place to where they were. None if they have changed. */
export function findQuote(lines: string[], quote: string[], line: number): number | undefined {
  const isAt = (first: number): boolean =>
    first >= 1 && quote.every((text, index) => quoteOf(lines, first + index, first + index)[0] === text);
  for (let distance = 0; distance < Math.max(line, lines.length); distance++) {
    const found = [line - distance, line + distance].find(isAt);
    if (found) return found;
  }
  return undefined;
}
