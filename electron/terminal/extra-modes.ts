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
  /** Each screen has its own. */
  #margins = { normal: '', alternate: '' };

  constructor(xterm: Terminal) {
    this.#xterm = xterm;
    this.#observe({ prefix: '?', final: 'h' }, (modes) => this.#switch(modes, true));
    this.#observe({ prefix: '?', final: 'l' }, (modes) => this.#switch(modes, false));
    this.#observe({ intermediates: ' ', final: 'q' }, ([style]) => (this.#cursorStyle = `\x1b[${style} q`));
    this.#observe({ final: 'r' }, ([top, bottom]) => this.#setMargins(top || 1, bottom || xterm.rows));
    this.#observe({ intermediates: '!', final: 'p' }, () => this.#softReset());
    xterm.parser.registerEscHandler({ final: 'c' }, () => {
      this.#softReset();
      this.#mouseEncoding = this.#margins.normal = '';
      return false;
    });
    xterm.onResize(() => (this.#margins = { normal: '', alternate: '' }));
    xterm.buffer.onBufferChange(() => (this.#margins.alternate = ''));
  }

  get hasMargins(): boolean {
    return this.#margins[this.#xterm.buffer.active.type] !== '';
  }

  replay(): string {
    const { cursorX, cursorY, type } = this.#xterm.buffer.active;
    const margins = this.#margins[type];
    // Setting margins sends the cursor home, and the serializer misplaces it after a full last line.
    // A cursor waiting to wrap has no address, so that one stays where the text left it.
    const cursor = margins || cursorX < this.#xterm.cols ? `\x1b[${cursorY + 1};${cursorX + 1}H` : '';
    return this.#cursorVisibility + this.#cursorStyle + this.#mouseEncoding + margins + cursor;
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

  #setMargins(top: number, bottom: number): void {
    const { rows, buffer } = this.#xterm;
    if (top >= Math.min(bottom, rows)) return;
    this.#margins[buffer.active.type] = top > 1 || bottom < rows ? `\x1b[${top};${bottom}r` : '';
  }

  #softReset(): void {
    this.wantsThemeReports = false;
    this.#cursorVisibility = this.#cursorStyle = this.#margins[this.#xterm.buffer.active.type] = '';
  }
}
