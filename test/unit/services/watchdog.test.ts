import { expect, test } from 'vitest';
import { gistOfOutput } from '../../../electron/services/watchdog';

test.each([
  ['Compiling 3 of 80\n', 'Compiling 4 of 80\n', true],
  ['10%\r11%', '11%\r12%', true],
  ['still down\n', 'still down\nstill down\n', false],
  ['[02:10:05] no answer\n', '[02:10:15] no answer\n', false],
  ['Waiting for the server (9)\n', 'Waiting for the server (10)\n', false],
])('from %j to %j is progress: %s', (before, after, isProgress) => {
  expect(gistOfOutput(before) !== gistOfOutput(after)).toBe(isProgress);
});
