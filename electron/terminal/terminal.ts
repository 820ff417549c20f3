import { setTimeout as delay } from 'node:timers/promises';
import type { TerminalTheme } from '@core/app/terminal/appearance';
import type { TerminalConnection, TerminalSize, TerminalViewer } from '@core/app/terminal/bridge';
import { isTyping } from '@core/app/terminal/input';
import { Feed } from './feed';
import { Mirror, type Screen } from './mirror';
import { PtyProcess, type Exit, type Launch } from './pty-process';

const SIZE_WITHOUT_WINDOW = { cols: 120, rows: 36 };
const REDRAW_WITHIN_MS = 2_000;
const REDRAW_POLL_MS = 100;

/** A run's terminal. Processes and windows come and go; the screen stays. */
export class Terminal {
  /** When the user last typed or pasted, in epoch milliseconds; 0 if never. */
  lastTypedAt = 0;
  readonly #mirror = new Mirror(SIZE_WITHOUT_WINDOW, (answer) => this.write(answer));
  readonly #feeds = new Set<Feed>();
  #process?: PtyProcess;
  #disposed = false;
  #lastOutputAt = 0;

  /** A program asks for the colours as it starts, which can be before any window has told them. */
  constructor(theme: TerminalTheme = 'dark') {
    this.#mirror.setTheme(theme);
  }

  /** Starts a process on this screen. On Windows its id is 0 at first, and `onPid` hears again once it has drawn. */
  spawn(launch: Launch, onExit: (exit: Exit) => void, onPid?: (pid: number) => void): void {
    if (this.#process || this.#disposed) throw new Error('This terminal is in use or closed');
    this.#show(this.#mirror.modeReset());
    // Claude Code draws a resumed conversation before it asks for the colours, and never redraws what scrolled away.
    const env = { ...launch.env, COLORFGBG: this.#mirror.theme === 'light' ? '0;15' : '15;0' };
    let knownPid: number | undefined;
    function tellPid(): void {
      if (child.pid === knownPid) return;
      knownPid = child.pid;
      onPid?.(knownPid);
    }
    const child = new PtyProcess({ ...launch, env }, this.#mirror.size, (data) => {
      tellPid();
      this.#lastOutputAt = Date.now();
      this.#show(data);
    });
    this.#process = child;
    this.#applyPressure();
    void child.exited.then((exit) => {
      this.#process = undefined;
      onExit(exit);
    });
    tellPid();
  }

  /** Asks the process to end, kills it if it does not, and resolves after `onExit`. */
  async stop(): Promise<void> {
    await this.#process?.stop();
  }

  /** Input from Sentinel, which does not count as typing. */
  write(data: string): void {
    this.#process?.write(data);
  }

  get size(): TerminalSize {
    return this.#mirror.size;
  }

  /** A process whose output a slow window holds back may be trying to. */
  hasDrawnSince(time: number): boolean {
    return this.#lastOutputAt > time || [...this.#feeds].some((feed) => feed.holding);
  }

  /** Whether the process draws when its terminal changes size: a way to ask if it is alive that presses no key. */
  async redraws(): Promise<boolean> {
    const [child, before, { cols, rows }] = [this.#process, this.#lastOutputAt, this.#mirror.size];
    child?.resize({ cols: cols - 1, rows });
    for (let waited = 0; waited < REDRAW_WITHIN_MS && this.#lastOutputAt === before; waited += REDRAW_POLL_MS) {
      await delay(REDRAW_POLL_MS);
    }
    if (!this.#disposed) child?.resize(this.#mirror.size);
    return this.#lastOutputAt !== before;
  }

  screen(): Promise<Screen> {
    return Promise.resolve(this.#mirror.screen());
  }

  attach(size: TerminalSize, viewer: TerminalViewer): TerminalConnection {
    this.#resize(size);
    const feed = new Feed(viewer, {
      replay: () => this.#mirror.replay(),
      rows: () => this.#mirror.size.rows,
      onPressureChange: () => this.#applyPressure(),
    });
    this.#feeds.add(feed);
    return {
      input: (data) => {
        this.write(data);
        if (isTyping(data)) this.lastTypedAt = Date.now();
      },
      inputBytes: (bytes) => this.#process?.write(Buffer.from(bytes, 'latin1')),
      acknowledge: (characters) => {
        if (this.#feeds.has(feed)) feed.acknowledge(characters);
      },
      resize: (next) => this.#resize(next),
      setTheme: (theme) => this.#mirror.setTheme(theme),
      detach: () => {
        feed.dispose();
        this.#feeds.delete(feed);
        this.#applyPressure();
      },
    };
  }

  dispose(): void {
    this.#disposed = true;
    for (const feed of this.#feeds) feed.dispose();
    this.#feeds.clear();
    this.#applyPressure();
    void this.stop();
    this.#mirror.dispose();
  }

  #show(data: string): void {
    if (this.#disposed) return;
    this.#mirror.write(data, (piece) => {
      for (const feed of this.#feeds) feed.push(piece);
    });
  }

  #resize(size: TerminalSize): void {
    const { cols, rows } = this.#mirror.size;
    if (this.#disposed || (size.cols === cols && size.rows === rows)) return;
    this.#mirror.resize(size);
    this.#process?.resize(size);
  }

  #applyPressure(): void {
    this.#process?.setPaused([...this.#feeds].some((feed) => feed.holding));
  }
}
