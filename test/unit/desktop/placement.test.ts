import fc from 'fast-check';
import { expect, test } from 'vitest';
import { besideIcon, cascade, keepInside } from '../../../electron/desktop/windows/placement';

const size = { width: 440, height: 640 };
const icon = (x: number, y: number) => ({ x, y, width: 40, height: 40 });

test('a window ends up wholly on screen, and stays put if it was', () => {
  const [offset, length] = [fc.integer({ min: -5000, max: 5000 }), fc.integer({ min: 1, max: 5000 })];
  const rectangle = fc.record({ x: offset, y: offset, width: length, height: length });
  const holds = fc.property(rectangle, rectangle, (bounds, area) => {
    const kept = keepInside(bounds, area);
    expect(Math.min(kept.x - area.x, kept.y - area.y)).toBeGreaterThanOrEqual(0);
    expect(kept.x + kept.width).toBeLessThanOrEqual(area.x + area.width);
    expect(kept.y + kept.height).toBeLessThanOrEqual(area.y + area.height);
    expect(keepInside(kept, area)).toEqual(kept);
  });
  fc.assert(holds, { seed: 1 });
});

test.each([
  ['at the bottom', icon(1500, 1040), { x: 0, y: 0, width: 1920, height: 1040 }, { x: 1300, y: 392 }],
  ['on the left', icon(0, 1000), { x: 40, y: 0, width: 1880, height: 1080 }, { x: 48, y: 432 }],
  ['on a screen to the left', icon(-60, 1040), { x: -1920, y: 0, width: 1920, height: 1040 }, { x: -448, y: 392 }],
])('the popover sits beside a taskbar %s', (_where, bounds, area, expected) => {
  expect(besideIcon(size, bounds, area, 'win32')).toEqual({ ...size, ...expected });
});

test('with no icon yet, the popover takes the corner where the tray usually is', () => {
  const area = { x: 0, y: 0, width: 1000, height: 1000 };
  expect(besideIcon(size, undefined, area, 'darwin')).toMatchObject({ x: 552, y: 8 });
  expect(besideIcon(size, undefined, area, 'win32')).toMatchObject({ x: 552, y: 352 });
});

test('a new window steps past those at its place', () => {
  expect(cascade(icon(0, 0), [icon(28, 28), icon(0, 0), icon(500, 500)])).toEqual(icon(56, 56));
});
