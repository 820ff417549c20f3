import { type ChildProcess, spawn } from 'node:child_process';
import { second } from '@core/format';
import type { ProgramCall, ProgramResult } from './program';

export interface LaunchOrder {
  id: number;
  call: ProgramCall;
}

export type LaunchReport = { id: number } & ({ result: ProgramResult } | { error: Error });

const lingers = 10 * second;

/**
 * Runs programs from a small process of its own. Starting one from Electron's main process stops that process, and every
 * hook and terminal with it, for about 15 ms, and a checkpoint starts several.
 */
export class Launcher {
  readonly #script: string;
  readonly #isNeededSoon: () => boolean;
  #helper?: { child: ChildProcess; open: Map<number, (report: LaunchReport) => void>; idle: NodeJS.Timeout };
  #serial = 0;

  /** `script` is the built `electron/launcher.ts`. The process ends when idle, unless it is needed soon. */
  constructor(script: string, isNeededSoon: () => boolean) {
    this.#script = script;
    this.#isNeededSoon = isNeededSoon;
  }

  readonly run = (call: ProgramCall): Promise<ProgramResult> =>
    new Promise((resolve, reject) => {
      const { child, open, idle } = (this.#helper ??= this.#start());
      const id = ++this.#serial;
      open.set(id, (report) => ('error' in report ? reject(report.error) : resolve(report.result)));
      idle.refresh();
      child.send({ id, call } satisfies LaunchOrder);
    });

  #start() {
    const child = spawn(process.execPath, [this.#script], {
      windowsHide: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    });
    const open = new Map<number, (report: LaunchReport) => void>();
    const end = (error: Error): void => {
      if (this.#helper?.child === child) this.#helper = undefined;
      clearTimeout(idle);
      child.kill();
      for (const [id, settle] of open) settle({ id, error });
    };
    const ended = (): void => end(new Error('The process that starts programs has ended'));
    const idle = setTimeout(() => (open.size > 0 || this.#isNeededSoon() ? idle.refresh() : ended()), lingers).unref();
    child.on('message', (report: LaunchReport) => {
      open.get(report.id)?.(report);
      open.delete(report.id);
    });
    child.on('error', end).on('disconnect', ended);
    return { child, open, idle };
  }
}
