import { closeSync, constants, openSync } from 'node:fs';
import type { TerminalSize } from '@core/app/terminal/bridge';
import { spawn, type IPty } from 'node-pty';
import type { Env } from '../system/environment';
import { isRunning } from '../system/process-tree';

export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: Env;
}

export interface Exit {
  code: number;
  /** The number of the signal that ended the process, if one did. */
  signal: number | undefined;
}

/** Time for a client to save its session before it is killed. */
const STOP_GRACE_MS = 3_000;
/** node-pty drops unread output 200 ms after an exit, so a paused process is checked on more often than that. */
const EXIT_CHECK_MS = 50;

/** One process on a pseudo-terminal. */
export class PtyProcess {
  readonly exited: Promise<Exit>;
  readonly #pty: IPty;
  #whilePaused?: NodeJS.Timeout;

  constructor({ file, args, cwd, env }: Launch, size: TerminalSize, onData: (data: string) => void) {
    this.#pty = spawn(file, args, { name: 'xterm-256color', cwd, env, ...size });
    this.#pty.onData(onData);
    const release = holdOpen(this.#pty);
    this.exited = new Promise((resolve) => {
      this.#pty.onExit(({ exitCode, signal }) => {
        clearInterval(this.#whilePaused);
        release();
        resolve({ code: exitCode, signal: signal || undefined });
      });
    });
  }

  get pid(): number {
    return this.#pty.pid;
  }

  write(data: string | Buffer): void {
    this.#pty.write(data);
  }

  resize({ cols, rows }: TerminalSize): void {
    try {
      this.#pty.resize(cols, rows);
    } catch {
      // The terminal closes a moment before the exit is reported.
    }
  }

  setPaused(paused: boolean): void {
    clearInterval(this.#whilePaused);
    if (!paused) return this.#pty.resume();
    this.#pty.pause();
    this.#whilePaused = setInterval(() => isRunning(this.pid) || this.#pty.resume(), EXIT_CHECK_MS);
  }

  async stop(): Promise<void> {
    this.#signal('SIGTERM');
    const escalation = setTimeout(() => this.#signal('SIGKILL'), STOP_GRACE_MS);
    await this.exited;
    clearTimeout(escalation);
  }

  #signal(signal: NodeJS.Signals): void {
    // Windows has no signals: closing the console ends what is attached to it.
    this.#pty.kill(process.platform === 'win32' ? undefined : signal);
  }
}

/** On Linux, Node takes a terminal's hang-up for the end of its output, and would lose a process's last words. */
function holdOpen(pty: IPty & { ptsName?: string }): () => void {
  if (process.platform !== 'linux' || !pty.ptsName) return () => {};
  const descriptor = openSync(pty.ptsName, constants.O_RDWR | constants.O_NOCTTY);
  return () => closeSync(descriptor);
}
