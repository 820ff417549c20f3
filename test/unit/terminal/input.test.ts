import { droppedPaths, isTyping, pastableText } from '@core/app/terminal/input';
import { bindingFor } from '@core/app/terminal/keys';
import fc from 'fast-check';
import { parse } from 'shell-quote';
import { expect, it } from 'vitest';

it('counts keys as typing, even between reports', () => {
  expect(['a', '\x1b', '\x1b[A', '\x1b[Ix\x1b[O'].every(isTyping)).toBe(true);
  expect(['', '\x1b[I', '\x1b[O', '\x1b[<0;1;2M\x1b[<0;1;2m'].some(isTyping)).toBe(false);
});

it('keeps pasted text from ending the paste', () => {
  expect(pastableText('a\tb\r\n\x1b[201~\x03日本')).toBe('a\tb\r\n[201~日本');
});

it('quotes dropped paths so that a shell reads them back unchanged', () => {
  expect(droppedPaths(['/a/資料.md', '/a/b c'], 'darwin')).toBe("/a/資料.md '/a/b c' ");
  expect(droppedPaths(['C:\\a\\b', 'C:\\a b'], 'win32')).toBe('C:\\a\\b "C:\\a b" ');
  const paths = fc.array(fc.string().map((name) => `/${name.replace(/[*?]/g, '')}`));
  fc.assert(
    fc.property(paths, (dropped) => {
      expect(parse(droppedPaths(dropped, 'linux'))).toEqual(dropped);
    }),
    { seed: 7 },
  );
});

it.each([
  ['linux', { key: 'Enter', shiftKey: true }, false, { send: '\x1b\r' }],
  ['linux', { key: 'Enter' }, false, undefined],
  ['linux', { key: 'c', ctrlKey: true }, true, undefined],
  ['linux', { key: 'С', code: 'KeyC', ctrlKey: true, shiftKey: true }, true, 'copy'],
  ['linux', { key: '_', ctrlKey: true, shiftKey: true }, false, undefined],
  ['win32', { key: 'c', ctrlKey: true }, true, 'copy'],
  ['win32', { key: 'c', ctrlKey: true }, false, undefined],
  ['win32', { key: 'v', ctrlKey: true }, false, 'paste'],
  ['darwin', { key: 'f', metaKey: true }, false, 'find'],
  ['darwin', { key: '+', metaKey: true, shiftKey: true }, false, 'zoomIn'],
  ['darwin', { key: 'v', ctrlKey: true }, false, undefined],
])('on %s binds %o (selection: %s) to %o', (platform, press, hasSelection, binding) => {
  expect(bindingFor(press, platform, hasSelection)).toEqual(binding);
});
