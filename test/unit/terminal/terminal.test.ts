import { tmpdir } from 'node:os';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { Terminal } from '../../../electron/terminal/terminal';

const SIZE = { cols: 80, rows: 24 };
const FLOOD = `process.stdout.write(('\\x1b[G' + 'x'.repeat(79) + '\\n').repeat(100_000) + 'finished');
  process.stdin.resume()`;
const ECHO_INPUT = `process.stdin.setRawMode(true).on('data', (keys) => console.log(JSON.stringify(String(keys))));`;

describe.skipIf(process.platform === 'win32')('a terminal', () => {
  let terminal;
  beforeEach(() => void (terminal = new Terminal()));
  afterEach(() => terminal.dispose());

  const run = (script) =>
    new Promise((resolve) =>
      terminal.spawn({ file: process.execPath, args: ['-e', script], cwd: tmpdir(), env: {} }, resolve),
    );
  const text = async () => (await terminal.screen()).lines.join('\n');
  const shows = (part) => expect.poll(text, { timeout: 30_000 }).toContain(part);
  function watch({ acknowledging }) {
    const seen = { replays: [], output: '' };
    const connection = terminal.attach(SIZE, {
      replay: (screen) => seen.replays.push(screen),
      output(data) {
        seen.output += data;
        if (acknowledging) queueMicrotask(() => connection.acknowledge(data.length));
      },
    });
    return { seen, connection };
  }

  it('reports an exit code, and starts the next process on the same screen with clean modes', async () => {
    const { seen } = watch({ acknowledging: true });
    const exit = await run(
      `process.stdout.write('first\\n\\x1b[?1049;1003;1006;2004h\\x1b[?25l\\x1b['); process.exit(3)`,
    );
    expect(exit).toEqual({ code: 3, signal: undefined });
    await run(`console.log('second', process.stdout.columns)`);
    expect(await text()).toMatch(/^first\nsecond .*80/);
    await expect.poll(() => seen.output).toContain('second');
    expect(watch({ acknowledging: true }).seen.replays[0]).not.toContain('\x1b[?');
  });

  it('kills a process that ignores the request to stop', async () => {
    const exit = run(
      `process.on('SIGTERM', () => console.log('asked')); console.log('ready'); setInterval(Date, 1000)`,
    );
    await shows('ready');
    await terminal.stop();
    expect(await exit).toMatchObject({ signal: 9 });
    expect(await text()).toContain('asked');
  });

  it('answers queries with no window, and counts only keys as typing', async () => {
    void run(`${ECHO_INPUT} process.stdout.write('\\x1b[6n')`);
    await shows('[1;1R');
    const { connection } = watch({ acknowledging: true });
    connection.input('\x1b[I\x1b[<35;4;9M');
    connection.inputBytes('\x1b[M !!');
    terminal.write('from Sentinel');
    await shows('from Sentinel');
    expect(terminal.lastTypedAt).toBe(0);
    connection.input('日');
    await shows('日');
    expect(terminal.lastTypedAt).toBeGreaterThan(0);
  });

  it('delivers the whole of a flood that moves the cursor to a window that keeps up', async () => {
    const { seen } = watch({ acknowledging: true });
    void run(FLOOD);
    await shows('finished');
    await expect.poll(() => seen.output.endsWith('finished'), { timeout: 30_000 }).toBe(true);
    expect(seen.output.split('\n')).toHaveLength(100_001);
  });

  it('runs on past a stuck window, which gets the current screen when it recovers', async () => {
    const { seen, connection } = watch({ acknowledging: false });
    void run(FLOOD);
    await shows('finished');
    expect(seen.output).not.toContain('finished');
    connection.acknowledge(seen.output.length);
    expect(seen.replays.at(-1)).toContain('finished');
  });

  it('runs on when a window closes while holding it back', async () => {
    const { seen, connection } = watch({ acknowledging: false });
    void run(FLOOD);
    await expect.poll(() => seen.output.length, { timeout: 30_000 }).toBeGreaterThan(1_000_000);
    connection.detach();
    await shows('finished');
  });
});
