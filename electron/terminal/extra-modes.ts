import type { IFunctionIdentifier, Terminal } from '@xterm/headless';

const CURSOR_VISIBLE = 25;
const THEME_REPORTS = 2031;
const MOUSE_ENCODINGS = [1006, 1016];

/** Follows the state that xterm's serializer leaves out. Each private field holds the output that restores it. */
export class ExtraModes {
  /** Whether the program asked to be told when light turns to dark. */
  wantsThemeReports = false;
  readonly #xterm: Terminal;
  #cursorVisibility = '';
  #cursorStyle = '';
  #mouseEncoding = '';
  #margins = '';

  constructor(xterm: Terminal) {
    this.#xterm = xterm;
    this.#observe({ prefix: '?', final: 'h' }, (modes) => this.#switch(modes, true));
    this.#observe({ prefix: '?', final: 'l' }, (modes) => this.#switch(modes, false));
    this.#observe({ intermediates: ' ', final: 'q' }, ([style]) => (this.#cursorStyle = `\x1b[${style} q`));
    this.#observe({ final: 'r' }, (rows) => {
      this.#margins = rows.some(Boolean) ? `\x1b[${rows.join(';')}r` : '';
    });
    this.#observe({ intermediates: '!', final: 'p' }, () => this.#softReset());
    xterm.parser.registerEscHandler({ final: 'c' }, () => {
      this.#softReset();
      this.#mouseEncoding = '';
      return false;
    });
    xterm.onResize(() => (this.#margins = ''));
    xterm.buffer.onBufferChange(() => (this.#margins = ''));
  }

  get hasMargins(): boolean {
    return this.#margins !== '';
  }

  replay(): string {
    const { cursorX, cursorY } = this.#xterm.buffer.active;
    // Setting margins sends the cursor home, and the serializer misplaces it after a full last line.
    // A cursor waiting to wrap has no address, so that one stays where the text left it.
    const cursor = this.#margins || cursorX < this.#xterm.cols ? `\x1b[${cursorY + 1};${cursorX + 1}H` : '';
    return this.#cursorVisibility + this.#cursorStyle + this.#mouseEncoding + this.#margins + cursor;
  }

  #observe(sequence: IFunctionIdentifier, observer: (parameters: number[]) => void): void {
    this.#xterm.parser.registerCsiHandler(sequence, (parameters) => {
      observer(parameters.filter((parameter) => typeof parameter === 'number'));
      return false;
    });
  }

  #switch(modes: number[], on: boolean): void {
    for (const mode of modes) {
      if (mode === CURSOR_VISIBLE) this.#cursorVisibility = on ? '' : `\x1b[?${mode}l`;
      if (mode === THEME_REPORTS) this.wantsThemeReports = on;
      if (MOUSE_ENCODINGS.includes(mode)) this.#mouseEncoding = on ? `\x1b[?${mode}h` : '';
    }
  }

  #softReset(): void {
    this.wantsThemeReports = false;
    this.#cursorVisibility = this.#cursorStyle = this.#margins = '';
  }
}
