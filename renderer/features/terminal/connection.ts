import { ACKNOWLEDGE_STEP, type TerminalConnection } from '@core/view';
import type { IFunctionIdentifier, Terminal } from '@xterm/xterm';
import { bridge } from './bridge';

/** Abandons any half-received sequence, resets everything and shows the cursor. */
const BLANK_SLATE = '\x18\x1bc\x1b[?25h';
const ERASE_SCROLLBACK = 3;
const COLOUR_COMMANDS = [4, 10, 11, 12];
const QUERIES: IFunctionIdentifier[] = [
  { final: 'c' },
  { prefix: '>', final: 'c' },
  { final: 'n' },
  { prefix: '?', final: 'n' },
  { intermediates: '$', final: 'p' },
  { prefix: '?', intermediates: '$', final: 'p' },
];

/** Joins an xterm to a run's terminal in the main process. */
export function connect(xterm: Terminal, runId: string): TerminalConnection {
  leaveQueriesToTheMirror(xterm);
  keepScrollbackWhileItIsRead(xterm);

  let drawn = 0;
  const connection = bridge.attach(
    runId,
    { cols: xterm.cols, rows: xterm.rows },
    {
      replay: (screen) => xterm.write(BLANK_SLATE + screen),
      output: (data) =>
        xterm.write(data, () => {
          drawn += data.length;
          if (drawn < ACKNOWLEDGE_STEP) return;
          connection.acknowledge(drawn);
          drawn = 0;
        }),
    },
  );
  xterm.onData((data) => connection.input(data));
  xterm.onBinary((bytes) => connection.inputBytes(bytes));
  xterm.onResize((size) => connection.resize(size));
  return connection;
}

/** A second answer would reach the program as typed text. */
function leaveQueriesToTheMirror({ parser }: Terminal): void {
  for (const query of QUERIES) parser.registerCsiHandler(query, () => true);
  for (const command of COLOUR_COMMANDS) parser.registerOscHandler(command, (request) => request.includes('?'));
  parser.registerDcsHandler({ intermediates: '$', final: 'q' }, () => true);
}

/** Programs erase the scrollback to redraw, which would throw a reader to the top. */
function keepScrollbackWhileItIsRead({ parser, buffer }: Terminal): void {
  parser.registerCsiHandler(
    { final: 'J' },
    ([what]) => what === ERASE_SCROLLBACK && buffer.active.viewportY < buffer.active.baseY,
  );
}
