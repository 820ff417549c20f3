import { bindingFor } from '@core/app/terminal/keys';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Mirror } from '../../../electron/terminal/mirror';
import { Terminal } from '../../../electron/terminal/terminal';
import { pretendPlatform } from '../support/platform';

const pty = vi.hoisted(() => ({ pid: 0, onData: vi.fn(), onExit() {}, resume() {} }));
vi.mock('node-pty', () => ({ spawn: () => pty }));

test('on Windows the id of a process is told once its console has connected', () => {
  pretendPlatform('win32');
  const onPid = vi.fn();
  new Terminal().spawn({ file: 'claude.exe', args: [], cwd: '.', env: {} }, () => {}, onPid);
  const [[draw]] = pty.onData.mock.calls;
  pty.pid = 4242;
  draw('one');
  draw('two');
  expect(onPid.mock.calls).toEqual([[0], [4242]]);
});

test.each([
  ['win32', ['2', '3', '']],
  ['linux', ['1', '2', '3']],
])('on %s a terminal that grows shows %j, as its pty expects', (platform, lines) => {
  pretendPlatform(platform);
  const mirror = new Mirror({ cols: 10, rows: 2 }, () => {});
  onTestFinished(() => mirror.dispose());
  mirror.write('1\r\n2\r\n3');
  mirror.resize({ cols: 10, rows: 3 });
  expect(mirror.screen().lines).toEqual(lines);
});

test("on macOS Option reaches the client as Meta for its shortcuts, and still types a layout's letters", () => {
  const option = (key, code) => ({ key, code, altKey: true, ctrlKey: false, shiftKey: false, metaKey: false });
  expect(bindingFor(option('π', 'KeyP'), 'darwin', false)).toEqual({ send: '\x1bp' });
  expect(bindingFor(option('@', 'KeyL'), 'darwin', false)).toBeUndefined();
  expect(bindingFor({ ...option('π', 'KeyP'), altKey: false }, 'darwin', false)).toBeUndefined();
  expect(bindingFor(option('π', 'KeyP'), 'linux', false)).toBeUndefined();
});
