import { release } from 'node:os';
import { TERMINAL_COLOURS, type TerminalTheme } from '@core/app/terminal/appearance';
import type { TerminalSize } from '@core/app/terminal/bridge';
import { windowsPtyOf } from '@core/app/terminal/windows-pty';
import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import headless from '@xterm/headless';
import { Backlog } from './backlog';
import { ExtraModes } from './extra-modes';
import { Splitter, type Piece } from './splitter';

export interface Screen {
  lines: string[];
  /** The same lines with dim cells blanked, so that a placeholder differs from a draft. */
  solidLines: string[];
  cursor: { x: number; y: number };
}

/** Lines a reopened window can scroll back to. Replaying them holds up the main process, so more is slower. */
const REPLAYED_LINES = 1_000;
/** Parsing this much at once takes a few milliseconds. */
const MAX_UNPARSED_CHARACTERS = 200_000;
const ALTERNATE_SCREEN = '\x1b[?1049h';
const CANCEL_SEQUENCE = '\x18';
const THEME_REPORT = { dark: '\x1b[?997;1n', light: '\x1b[?997;2n' };
const OSC = { hyperlink: 8, foreground: 10, background: 11 };

/** A terminal with no window. It knows the screen at all times, and it alone answers the program's queries. */
export class Mirror {
  readonly #xterm: headless.Terminal;
  readonly #serializer = new SerializeAddon();
  readonly #extraModes: ExtraModes;
  readonly #splitter = new Splitter();
  readonly #backlog = new Backlog(REPLAYED_LINES, () => this.#xterm.rows);
  readonly #answer: (data: string) => void;
  #theme: TerminalTheme = 'dark';

  constructor(size: TerminalSize, answer: (data: string) => void) {
    const xterm = new headless.Terminal({
      ...size,
      scrollback: REPLAYED_LINES,
      allowProposedApi: true,
      windowsPty: windowsPtyOf(process.platform, release()),
      logLevel: 'off',
    });
    this.#xterm = xterm;
    this.#answer = answer;
    this.#extraModes = new ExtraModes(xterm);
    xterm.loadAddon(this.#serializer);
    xterm.loadAddon(new Unicode11Addon());
    xterm.unicode.activeVersion = '11';
    xterm.onData((data) => data && answer(data));
    // Links are not replayed, and a full-screen program's redraws would pile them up.
    xterm.parser.registerOscHandler(OSC.hyperlink, () => true);
    for (const part of ['foreground', 'background'] as const) {
      xterm.parser.registerOscHandler(OSC[part], (request) => {
        if (request === '?') answer(`\x1b]${OSC[part]};${x11Colour(TERMINAL_COLOURS[this.#theme][part])}\x1b\\`);
        return true;
      });
    }
  }

  get size(): TerminalSize {
    return { cols: this.#xterm.cols, rows: this.#xterm.rows };
  }

  get theme(): TerminalTheme {
    return this.#theme;
  }

  setTheme(theme: TerminalTheme): void {
    if (theme === this.#theme) return;
    this.#theme = theme;
    if (this.#extraModes.wantsThemeReports) this.#answer(THEME_REPORT[theme]);
  }

  /** `forward` gets the output before it is parsed here, so that a window does not wait for that. */
  write(data: string, forward?: (piece: Piece) => void): void {
    const split = this.#splitter.next(data);
    if (!split.text) return;
    // Lines outside the margins never scroll away.
    const piece = this.#extraModes.hasMargins ? { text: split.text } : split;
    forward?.(piece);
    this.#backlog.add(piece);
    // Mere lines ask nothing and change no mode, so they can wait until the screen is read.
    this.#catchUp(piece.lines === undefined ? 0 : MAX_UNPARSED_CHARACTERS);
  }

  resize({ cols, rows }: TerminalSize): void {
    this.#catchUp();
    this.#xterm.resize(cols, rows);
  }

  /** Output that brings a blank terminal of this size to this state, ready for the next piece. */
  replay(): string {
    this.#catchUp();
    // The serializer enters the alternate screen with the current text style, and then draws as if with none.
    const screens = this.#serializer.serialize().replace(ALTERNATE_SCREEN, `\x1b[0m${ALTERNATE_SCREEN}`);
    return screens + this.#extraModes.replay();
  }

  /** Output that undoes the modes a killed program left behind, and keeps its text. */
  modeReset(): string {
    this.#catchUp();
    const { type, cursorX } = this.#xterm.buffer.active;
    const freshLine = type === 'alternate' ? '\x1b[?1049l' : cursorX > 0 ? '\r\n' : '';
    return `${CANCEL_SEQUENCE}${freshLine}\x1b[!p\x1b[?1000;1006;2026l\x1b[0 q`;
  }

  screen(): Screen {
    this.#catchUp();
    const buffer = this.#xterm.buffer.active;
    const screen: Screen = { lines: [], solidLines: [], cursor: { x: buffer.cursorX, y: buffer.cursorY } };
    const cell = buffer.getNullCell();
    for (let y = 0; y < this.#xterm.rows; y++) {
      const line = buffer.getLine(buffer.baseY + y);
      let text = '';
      let solid = '';
      for (let x = 0; x < this.#xterm.cols && line?.getCell(x, cell); x += cell.getWidth() || 1) {
        const characters = cell.getChars() || ' ';
        text += characters;
        solid += cell.isDim() ? ' '.repeat(cell.getWidth()) : characters;
      }
      screen.lines.push(text.trimEnd());
      screen.solidLines.push(solid.trimEnd());
    }
    return screen;
  }

  dispose(): void {
    this.#xterm.dispose();
  }

  #catchUp(leaving = 0): void {
    const data = this.#backlog.take(leaving);
    if (!data) return;
    // After user input xterm parses at once. Otherwise it queues, and holds the event loop for 12 ms at a time.
    this.#xterm.input('', true);
    this.#xterm.write(data);
  }
}

const x11Colour = (hex: string) => hex.replace(/#(..)(..)(..)/, 'rgb:$1$1/$2$2/$3$3');
