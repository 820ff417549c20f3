import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandInput, CommandName, CommandOutput } from '@core/app/commands';
import type { RunState } from '@core/engine/types';
import type { SettingKey } from '@core/settings/schema';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { launchCommand } from '../../scripts/lib/electron.mjs';
import { type Sandbox, sentinelBin } from './sandbox';
import { until } from './until';

type CommandResult<T> = { ok: true; value: T } | { ok: false; reason: unknown };
type BridgedWindow = { sentinel: { command(name: string, input: unknown): Promise<CommandResult<unknown>> } };

export interface RunStatus {
  id: string;
  project: string;
  state: RunState;
  model: string | null;
  contextPercent: number | null;
  costUsd: number | null;
  handoffs: number;
  waiting: number;
  name: string;
  branch: string | null;
}

interface OpenOptions {
  project?: string;
  prompt?: string;
  model?: string;
  /** For the client. The permission mode is manual unless these name one. */
  args?: string[];
}

/** Drives the built app in a sandbox, through its command line and its windows. */
export class Sentinel {
  #app: ElectronApplication | undefined;
  #output = '';
  readonly #opened: string[] = [];

  constructor(
    readonly sandbox: Sandbox,
    /** The `sentinel` command: by default, this checkout's. */
    readonly program = [process.execPath, sentinelBin],
  ) {}

  get app() {
    if (!this.#app) throw new Error('Sentinel is not running: call launch() first');
    return this.#app;
  }

  async launch({ env = {}, args = [] as string[] } = {}) {
    const [executablePath, ...launchArgs] = launchCommand();
    const app = await _electron.launch({
      executablePath,
      args: ['--require', join(import.meta.dirname, 'tray-spy.cjs'), ...launchArgs, ...args],
      cwd: this.sandbox.dir,
      env: { ...this.sandbox.env, ...env },
      colorScheme: null,
      timeout: 90_000,
    });
    this.#app = app;
    app.process().stderr?.on('data', (chunk) => (this.#output = `${this.#output}${chunk}`.slice(-20_000)));
    app.process().once('exit', () => (this.#app = undefined));
    await app.evaluate(({ app }) => app.whenReady());
    return app;
  }

  cli(...args: string[]) {
    return this.cliWith({}, ...args);
  }

  cliWith({ cwd = this.sandbox.dir, env = {}, input = '' }, ...args: string[]) {
    const [command = '', ...leading] = this.program;
    const options = { cwd, env: { ...this.sandbox.env, ...env }, timeout: 120_000 };
    return new Promise<{ stdout: string; stderr: string; code: number | null }>((resolve) => {
      const child = execFile(command, [...leading, ...args], options, (_error, stdout, stderr) =>
        resolve({ stdout, stderr, code: child.exitCode }),
      );
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  /** Runs the command, which must succeed, and returns what it printed. */
  async output(...args: string[]) {
    const { stdout, stderr, code } = await this.cli(...args);
    if (code !== 0) throw new Error(`sentinel ${args.join(' ')} exited with ${code}: ${stderr}`);
    return stdout.trim();
  }

  async set(key: SettingKey, value: unknown) {
    await this.output('config', 'set', key, typeof value === 'string' ? value : JSON.stringify(value));
  }

  /** Starts a run, and returns its id. */
  async open({ project = this.sandbox.project(), prompt, model, args = [] }: OpenOptions = {}) {
    const options = [...(prompt ? ['--prompt', prompt] : []), ...(model ? ['--model', model] : [])];
    const mode = args.includes('--permission-mode') ? [] : ['--permission-mode', 'manual'];
    const id = await this.output('open', project, ...options, '--', ...mode, ...args);
    this.#opened.push(id);
    return id;
  }

  async runs(): Promise<RunStatus[]> {
    return JSON.parse(await this.output('status', '--json')).runs;
  }

  async status(runId: string) {
    return (await this.runs()).find(({ id }) => id === runId);
  }

  /** The open page whose URL has this hash, such as `#/home`. */
  page(hash: string): Promise<Page> {
    return until(() => this.app.windows().find((page) => page.url().includes(hash)), `a window at ${hash}`);
  }

  window(runId: string) {
    return this.page(`#/session/${runId}`);
  }

  /** Sends a command as a window would, through any open page. */
  async command<Name extends CommandName>(name: Name, input: CommandInput<Name> = {} as never) {
    const page = await this.page('#/');
    await page.waitForFunction(() => 'sentinel' in globalThis);
    const send = (call: { name: string; input: unknown }) =>
      (globalThis as unknown as BridgedWindow).sentinel.command(call.name, call.input);
    return (await page.evaluate(send, { name, input })) as CommandResult<CommandOutput<Name>>;
  }

  /** Sends a command, which must succeed, and returns its value. */
  async value<Name extends CommandName>(name: Name, input?: CommandInput<Name>) {
    const result = await this.command(name, input);
    if (!result.ok) throw new Error(`${name} was refused: ${JSON.stringify(result.reason)}`);
    return result.value;
  }

  view(runId: string) {
    return this.value('run.view', { runId });
  }

  screen(runId: string) {
    return this.value('terminal.text', { runId });
  }

  /** Ends the main process alone, with no warning, as a crash would. */
  async kill() {
    const child = this.app.process();
    const exited = once(child, 'exit');
    child.kill('SIGKILL');
    await exited;
  }

  async quit() {
    await this.output('quit', '--force');
    await until(() => !this.#app, 'the app to exit');
  }

  /** Each run's screen and last events, the log and the app's stderr, to explain a failure. */
  async diagnostics() {
    const log = join(this.sandbox.sentinelHome, 'logs', 'sentinel.log');
    const sections = [];
    for (const id of this.#app?.windows().length ? this.#opened : []) {
      sections.push(`--- screen of ${id} ---\n${await this.screen(id).catch(String)}`.trimEnd());
      const trace = await this.value('run.trace', { runId: id }).catch(String);
      sections.push(`--- last events of ${id} ---\n${trace.split('\n').slice(-60).join('\n')}`);
    }
    if (existsSync(log)) sections.push(`--- sentinel.log ---\n${readFileSync(log, 'utf8').slice(-20_000)}`);
    return [...sections, `--- stderr ---\n${this.#output}`].join('\n');
  }

  /** Ends the app however it was started. The sandbox ends whatever that leaves. */
  async dispose() {
    if (this.#app) await this.kill();
    else if (existsSync(this.sandbox.sentinelHome)) await this.cli('quit', '--force');
  }
}
