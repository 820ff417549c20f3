/* oxlint-disable no-control-regex -- terminal output is made of control characters */
const MORE_THAN_STYLED_TEXT = /\x1b(?!\[[\d;:]*m)|[\x0e\x0f\x80-\x9f]/;
const STYLE = /\x1b\[[\d;:]*m/g;
const STYLE_RESET = '\x1b[0m';
const LINE_END = '\r\n';
/** Parsing this much at once takes a few milliseconds. */
const MAX_CHARACTERS = 200_000;

interface Piece {
  text: string;
  lines: number;
}

/**
 * Holds back styled text, and never parses the part that later lines push out of the scrollback. A flood would
 * otherwise be parsed in full twice, here and in the window.
 */
export class Backlog {
  readonly #parse: (data: string) => void;
  #pieces: Piece[] = [];
  #lines = 0;
  #characters = 0;

  constructor(parse: (data: string) => void) {
    this.#parse = parse;
  }

  /** `depth` is the number of lines after which nothing earlier can be seen. */
  add(text: string, depth: number): void {
    if (MORE_THAN_STYLED_TEXT.test(text)) {
      this.flush();
      return this.#parse(text);
    }
    let lines = 0;
    for (let at = text.indexOf(LINE_END); at >= 0; at = text.indexOf(LINE_END, at + 1)) lines++;
    this.#pieces.push({ text, lines });
    this.#lines += lines;
    this.#characters += text.length;

    for (let oldest = this.#pieces[0]; oldest; oldest = this.#pieces[0]) {
      const unseen = this.#lines - oldest.lines > depth;
      if (!unseen && this.#characters <= MAX_CHARACTERS) break;
      this.#pieces.shift();
      this.#lines -= oldest.lines;
      this.#characters -= oldest.text.length;
      this.#parse(unseen ? lastingStyles(oldest.text) : oldest.text);
    }
  }

  flush(): void {
    for (const { text } of this.#pieces) this.#parse(text);
    this.#pieces = [];
    this.#lines = this.#characters = 0;
  }
}

const lastingStyles = (text: string) =>
  text
    .slice(Math.max(0, text.lastIndexOf(STYLE_RESET)))
    .match(STYLE)
    ?.join('') ?? '';
