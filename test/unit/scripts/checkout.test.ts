import { expect, test } from 'vitest';
import { matchesLock } from '../../../scripts/lib/checkout.mjs';

const locked = {
  '': { version: '0.1.0' },
  'node_modules/a': { version: '1.0.0' },
  'node_modules/for-another-system': { version: '1.0.0', optional: true },
};

test.each([
  ['all but an optional package', { 'node_modules/a': { version: '1.0.0' } }, true],
  ['another version', { 'node_modules/a': { version: '0.9.0' } }, false],
  ['nothing', {}, false],
])('with %s installed, matching the lock file is as expected', (_, installed, expected) => {
  expect(matchesLock(locked, installed)).toBe(expected);
});
