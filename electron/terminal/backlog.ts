import type { Piece } from './splitter';

// oxlint-disable-next-line no-control-regex -- terminal output is made of control characters
const STYLE = /\x1b\[[\d;:]*m/g;
const STYLE_RESET = '\x1b[0m';

/**
 * Output on its way to an xterm, less the lines that later ones would push out of that xterm's scrollback. Parsing
 * what is left ends in the same state as parsing all of it.
 */
export class Backlog {
  /** What must be parsed whatever follows. It comes before the pieces. */
  #settled = '';
  #pieces: Required<Piece>[] = [];
  #lines = 0;
  #characters = 0;
  readonly #depth: () => number;

  constructor(scrollback: number, rows: () => number) {
    // From the top, a cursor crosses the screen before anything scrolls, and then that screen must scroll away too.
    this.#depth = () => scrollback + 2 * rows();
  }

  get length(): number {
    return this.#settled.length + this.#characters;
  }

  add({ text, lines }: Piece): void {
    if (lines === undefined) {
      this.#settled = this.take() + text;
      return;
    }
    this.#pieces.push({ text, lines });
    this.#lines += lines;
    this.#characters += text.length;
    while (this.#lines - (this.#pieces[0]?.lines ?? 0) > this.#depth()) this.#settled += lastingStyles(this.#shift());
  }

  /** Removes and returns the oldest output, until no more than `keep` characters are left. */
  take(keep = 0): string {
    if (this.length <= keep) return '';
    let taken = this.#settled;
    this.#settled = '';
    while (this.#characters > keep) taken += this.#shift();
    return taken;
  }

  #shift(): string {
    const { text = '', lines = 0 } = this.#pieces.shift() ?? {};
    this.#lines -= lines;
    this.#characters -= text.length;
    return text;
  }
}

/** A reset undoes all styles before it, and a repeated style undoes its earlier self. */
function lastingStyles(text: string): string {
  const styles = text.slice(Math.max(0, text.lastIndexOf(STYLE_RESET))).match(STYLE) ?? [];
  return [...new Set(styles.toReversed())].toReversed().join('');
}
