import xterm from '@xterm/headless';
import { type IPty, spawn } from 'node-pty';
import { pinnedClaude, type Sandbox } from './sandbox';
import { until } from './until';

const size = { cols: 120, rows: 40 };

/** The pinned client in a terminal, without Sentinel. It ends with its sandbox. */
export class BareClient {
  readonly pty: IPty;
  readonly #terminal = new xterm.Terminal({ ...size, allowProposedApi: true });

  constructor(sandbox: Sandbox, { project = sandbox.project(), args = [] as string[], env = {} } = {}) {
    const options = { ...size, cwd: project, env: { ...sandbox.env, ...env } };
    this.pty = spawn(pinnedClaude, [...args, '--permission-mode', 'manual'], options);
    this.pty.onData((data) => this.#terminal.write(data));
    this.#terminal.onData((answer) => this.pty.write(answer));
  }

  submit(text: string) {
    this.pty.write(`\x1b[200~${text}\x1b[201~\r`);
  }

  screen() {
    const buffer = this.#terminal.buffer.active;
    const line = (row: number) => buffer.getLine(buffer.baseY + row)?.translateToString(true);
    return Array.from({ length: size.rows }, (_, row) => line(row)).join('\n');
  }

  async waitFor(text: string) {
    await until(() => this.screen().includes(text)).catch(() => {
      throw new Error(`The screen never showed "${text}":\n${this.screen()}`);
    });
  }
}
