import { comments } from './patterns';

/** A pair of brackets and what stands between them. */
export interface Group {
  open: string;
  parts: Part[];
}
export type Part = string | Group;

const literal = [
  /"""[^]*?"""|'''[^]*?'''|`(?:\\[^]|[^`\\])*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
  /(?<=[(,=] ?)\/(?![*/])(?:\\.|[^/\\\n])+\/|-?\b\d[\w.]*|\b(?:true|false|null|nil|none)\b/,
];
const closingComment = /(?<=[,;] +)\/\/.*|(?<= )# .*/;
const anyToken = new RegExp(
  `(${literal.map(({ source }) => source).join('|')})|(${closingComment.source})|[\\w$]+|:=|[=!<>]=+|=>|\\S|\\n`,
  'gi',
);
const maxLineLength = 2000;
const maxDepth = 30;

/** Marks a literal's token. A string's goes on with a quote. */
export const valueMark = '§';

const valueOf = (text: string): string =>
  valueMark + text.replace(/^(["'`]{3}|["'`])([^]*)\1$/, (_all, _quote, inner) => `'${inner.replaceAll(/\s+/g, ' ')}`);

/** Jest's tables in a template, as a list of rows. */
const withListedRows = (text: string): string =>
  text.replaceAll(/\.each`([^`]*)`/g, (_all, rows: string) => `.each([${rows.replaceAll(/.+/g, '[$&]')}])`);

/** The words, values, line ends and brackets of code in any of the common languages. */
export function outlineOf(text: string): Group {
  const lines = text.replaceAll(comments, '').split('\n');
  const code = withListedRows(lines.map((line) => line.slice(0, maxLineLength)).join('\n'));
  const whole: Group = { open: '{', parts: [] };
  const open: Group[] = [];
  for (const [token, value, comment] of code.matchAll(anyToken)) {
    const { parts } = open.at(-1) ?? whole;
    if (value) parts.push(valueOf(value));
    else if (')]}'.includes(token)) open.pop();
    else if ('([{'.includes(token) && open.length < maxDepth) {
      const group = { open: token, parts: [] };
      parts.push(group);
      open.push(group);
    } else if (!comment) parts.push(token);
  }
  return whole;
}

export const isGroup = (part?: Part): part is Group => typeof part === 'object';
export const isValue = (part?: Part): part is string => typeof part === 'string' && part.startsWith(valueMark);

/** Without what a formatter would change. */
export function tokensOf(parts: Part[], tokens: string[] = []): string[] {
  for (const part of parts) {
    if (isGroup(part)) {
      tokens.push(part.open);
      tokensOf(part.parts, tokens).push(')');
    } else if (!'\n,;'.includes(part)) tokens.push(part);
  }
  return tokens;
}

/** Those of the groups within it too. A statement goes on after a line that ends in `=`, or before one with a `.`. */
export function statementsIn({ parts }: Group): Part[][] {
  const statements: Part[][] = [[]];
  for (const [index, part] of parts.entries()) {
    if (part !== '\n') statements.at(-1)?.push(part);
    else if (parts[index - 1] !== '=' && parts[index + 1] !== '.') statements.push([]);
  }
  return [...statements, ...parts.filter(isGroup).flatMap(statementsIn)];
}

/** As it is written, with nothing inside its brackets and values. */
export const headOf = (statement: Part[]): string =>
  statement
    .map((part) => (isGroup(part) ? part.open : isValue(part) ? valueMark : part))
    .join(' ')
    .replaceAll(/ (?!\w)|(?<!\w) /g, (_space, at: number, all: string) => (all.endsWith('assert', at) ? ' ' : ''));
