import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { pagesFolder } from '../../../electron/desktop/paths';
import { isOwnFile, pageUrl, servePageFiles } from '../../../electron/desktop/windows/pages';
import { protocol } from './fake-electron';

vi.mock('electron', () => import('./fake-electron'));

function served(url) {
  servePageFiles();
  const answer = vi.fn();
  protocol.registerFileProtocol.mock.lastCall[1]({ url }, answer);
  return answer.mock.lastCall[0];
}

test.each([
  [pageUrl('/home/review/a?path=../b.ts'), 'index.html'],
  ['sentinel://app/assets/inter-latin-B-_oQOMI.woff2', 'assets/inter-latin-B-_oQOMI.woff2'],
  ['sentinel://app/assets/layout.module-Crf3.css', 'assets/layout.module-Crf3.css'],
])('%s is served', (url, path) => {
  expect([isOwnFile(url), served(url)]).toEqual([true, join(pagesFolder(), path)]);
});

test.each([
  'file:///Sentinel/out/renderer/index.html',
  'sentinel://other/index.html',
  'sentinel://app/',
  'sentinel://app/assets/..%2F..%2Fmain%2Fmain.js',
  'sentinel://app/assets/..\\..\\main\\main.js',
])('%s is refused', (url) => {
  expect([isOwnFile(url), served(url)]).toEqual([false, { error: -6 }]);
});

test('no address leads out of the folder of pages', () => {
  const parts = fc.array(fc.constantFrom('assets/', 'index.html', 'a.js', '..', '/', '\\', '%2e', '#', 'C:'));
  const property = fc.property(parts, (path) => {
    const answer = served(`sentinel://app/${path.join('')}`);
    expect(answer.error ?? relative(pagesFolder(), answer)).not.toEqual(expect.stringMatching(/^\.\./));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
