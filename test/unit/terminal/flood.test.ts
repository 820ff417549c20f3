import { SCROLLBACK_LINES } from '@core/app/terminal/bridge';
import { SerializeAddon } from '@xterm/addon-serialize';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import headless from '@xterm/headless';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Feed } from '../../../electron/terminal/feed';
import { Mirror } from '../../../electron/terminal/mirror';

const SIZE = { cols: 12, rows: 6 };
const csi = (...ends) => ends.map((end) => `\x1b[${end}`);
const numbered = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\r\n`).join('');

const FLOODS = [
  numbered(1_020, String),
  numbered(5_020, String),
  numbered(7_000, String),
  numbered(6_000, (n) => `\x1b[3${n % 8}m✓\x1b[${n % 500 ? 39 : 0}m ${n}\x1b[K`),
  numbered(6_000, (n) => (n % 9 ? n : `日本語の長い行 ${n}\t😀\b.`)),
];
const STYLES = csi('0m', 'm', '1m', '2m', '4:3m', '44m', '38;2;1;2;3m', '0;7m', '1K');
const MOVES = [...csi('H', '6;3H', '2J', '3J', '2L', '3b'), '\x1b7', '\x1b8', '\x1bM', '\n', '\r', 'unended', '\r\n'];
const MODES = [...csi('2;4r', '1;3r', '5;3r', 'r', '?1049h', '?1049l', '?7l', '?2004h', '4h', '!p'), '\x1bc', '\x1b(0'];
const QUERIES = csi('c', '6n', '?2004$p');
const BROKEN = ['\x1b', '\x1b[', '\x1b[3\n', '\x1b]0;', '\x1bP', '\x1b\\', '\x1b)0\x0e'];
const CONTROLS = ['\x07', '\x0f', '\x18', '\x9b', '\x9c', '\x9d'];
const KINDS = [FLOODS, STYLES, MOVES, MODES, QUERIES, [...BROKEN, ...CONTROLS]];

const output = fc.oneof(...KINDS.map((kind) => fc.constantFrom(...kind)));
const step = fc.oneof(
  { weight: 12, arbitrary: output },
  fc.constantFrom({ wait: 32 }, { read: true }, { size: { cols: 9, rows: 4 } }),
);

/** An xterm that parses all it is given. */
function plainXterm(scrollback) {
  const xterm = new headless.Terminal({ ...SIZE, scrollback, allowProposedApi: true, logLevel: 'off' });
  const [serializer, answers] = [new SerializeAddon(), []];
  for (const addon of [serializer, new Unicode11Addon()]) xterm.loadAddon(addon);
  xterm.unicode.activeVersion = '11';
  xterm.onData((answer) => answer && answers.push(answer));
  function write(data) {
    xterm.input('', true);
    xterm.write(data);
  }
  const cursor = () => ({ x: xterm.buffer.active.cursorX, y: xterm.buffer.active.cursorY });
  return {
    answers,
    write,
    cursor,
    resize: ({ cols, rows }) => xterm.resize(cols, rows),
    state: () => serializer.serialize(),
  };
}

/** Plays the steps to a mirror and its window, and to a plain xterm for each. Returns the share that the window got. */
function compare(steps, readSize) {
  const [window, plainWindow, plainMirror] = [SCROLLBACK_LINES, SCROLLBACK_LINES, 1_000].map(plainXterm);
  const answers = [];
  const mirror = new Mirror(SIZE, (answer) => answers.push(answer));
  let [written, sent] = [0, 0];
  function draw(data) {
    sent += data.length;
    window.write(data);
    feed.acknowledge(data.length);
  }
  const source = { replay: () => '', rows: () => mirror.size.rows, onPressureChange() {} };
  const feed = new Feed({ replay() {}, output: draw }, source);
  function write(text) {
    written += text.length;
    for (const plain of [plainWindow, plainMirror]) plain.write(text);
    for (let at = 0; at < text.length; at += readSize) {
      mirror.write(text.slice(at, at + readSize), (piece) => feed.push(piece));
    }
  }

  // The ending closes any open sequence, and shows the style and character set that are in force.
  for (const next of [...steps, '\x18end', { wait: 64 }, { read: true }]) {
    if (typeof next === 'string') write(next);
    if (next.wait || next.size) vi.advanceTimersByTime(next.wait ?? 64);
    if (next.size) for (const terminal of [mirror, window, plainWindow, plainMirror]) terminal.resize(next.size);
    if (next.read) expect(mirror.screen().cursor).toEqual(plainMirror.cursor());
  }
  expect(answers).toEqual(plainMirror.answers);
  const screens = plainMirror.state().replace('\x1b[?1049h', '\x1b[0m$&');
  expect(mirror.replay().slice(0, screens.length)).toBe(screens);
  expect([window.state(), window.cursor()]).toEqual([plainWindow.state(), plainWindow.cursor()]);
  return sent / written;
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

it('leaves the mirror and a window as a plain xterm would be, with the same answers', () => {
  const steps = fc.array(step, { minLength: 6, maxLength: 14 });
  const property = fc.property(steps, fc.integer({ min: 7, max: 4_096 }), (some, size) => {
    compare(some, size);
  });
  fc.assert(property, { seed: 7, numRuns: 60, endOnFailure: true });
});

it('sends a window little of a long flood', () => {
  expect(compare(Array(10).fill(FLOODS[3]), 4_096)).toBeLessThan(0.15);
});

it.each([
  [
    'below margins that outlast the alternate screen',
    [...csi('1;3r', '?1049h', '?1049l', '6H'), FLOODS[3], 'a long line'],
  ],
  ['that shifts to another character set', ['\x1b)0', FLOODS[2], '\x0e']],
  ['that ends in a style used before', [FLOODS[2], ...csi('31m', '32m', '31m')]],
  ['that ends a title too long to wait for', ['\x1b]0;', FLOODS[2], '\x07']],
  ['that ends a title begun by an 8-bit control', ['\x9d0;', FLOODS[2], '\x07']],
  ['that ends a sequence broken by a new line', [FLOODS[2], '\x1b[?2004\n', 'h']],
])('skips nothing that matters in a flood %s', (_name, start) => {
  compare([...start, FLOODS[2], FLOODS[2]], 1_000);
});
