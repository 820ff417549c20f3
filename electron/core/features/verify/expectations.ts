import { assertions, comments } from './patterns';

const literals = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|-?\b\d[\w.]*|\b(?:true|false|null|nil|none)\b/gi;
const maxLines = 50;
const maxLineLength = 2000;

function opened(line: string): number {
  const code = line.replaceAll(literals, '');
  return code.split(/[([]/).length - code.split(/[)\]]/).length;
}

/** Each assertion up to its closing bracket, without what a formatter would change. */
function assertionsIn(text = ''): string[] {
  const lines = text
    .replaceAll(comments, '')
    .split('\n')
    .map((line) => line.slice(0, maxLineLength));
  return lines.flatMap((first, start) => {
    if (first.search(assertions) < 0) return [];
    let depth = 0;
    const following = lines.slice(start, start + maxLines);
    const last = following.findIndex((line) => (depth += opened(line)) <= 0);
    // A test of one line has its name before the assertion.
    const statement = following
      .slice(0, Math.max(last, 0) + 1)
      .join('')
      .replace(/^\s*(it|test)\(.*?(=>|\{)/, '');
    return [statement.replaceAll(/(?<!\w)\s|\s(?!\w)|;|,(?=\s*[)\]}])/g, '').replaceAll(/["`]/g, "'")];
  });
}

const shapeOf = (assertion: string): string => assertion.replaceAll(literals, '…');

/** Whether an assertion gave way to one that differs only in its values. */
export function hasNewExpectation(oldText?: string, newText?: string): boolean {
  const [before, after] = [new Set(assertionsIn(oldText)), new Set(assertionsIn(newText))];
  const arrived = new Set([...after].filter((assertion) => !before.has(assertion)).map(shapeOf));
  return [...before].some((old) => !after.has(old) && arrived.has(shapeOf(old)));
}
