import type { Rectangle, Size } from 'electron';

const margin = 8;
const cascadeStep = 28;

const clamp = (value: number, low: number, high: number) => Math.round(Math.max(low, Math.min(value, high)));

/** Moves, and if need be shrinks, a window until all of it is in the area. */
export function keepInside(bounds: Rectangle, area: Rectangle): Rectangle {
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  const x = clamp(bounds.x, area.x, area.x + area.width - width);
  const y = clamp(bounds.y, area.y, area.y + area.height - height);
  return { x, y, width, height };
}

const inset = ({ x, y, width, height }: Rectangle): Rectangle => ({
  x: x + margin,
  y: y + margin,
  width: width - 2 * margin,
  height: height - 2 * margin,
});

export const centred = (size: Size, area: Rectangle): Rectangle =>
  keepInside({ ...size, x: area.x + (area.width - size.width) / 2, y: area.y + (area.height - size.height) / 2 }, area);

export function atRightEdge(size: Size, area: Rectangle, level: 'top' | 'middle' | 'bottom'): Rectangle {
  const y = { top: -Infinity, middle: centred(size, area).y, bottom: Infinity }[level];
  return keepInside({ ...size, x: Infinity, y }, inset(area));
}

/** The icon lies outside the work area, so centring on it and keeping inside suits a bar on any edge. */
export function besideIcon(size: Size, icon: Rectangle | undefined, area: Rectangle, platform: NodeJS.Platform) {
  if (!icon?.width) return atRightEdge(size, area, platform === 'darwin' ? 'top' : 'bottom');
  const x = icon.x + (icon.width - size.width) / 2;
  const y = icon.y + (icon.height - size.height) / 2;
  return keepInside({ ...size, x, y }, inset(area));
}

/** Steps aside from windows at the same spot, which it would otherwise hide exactly. */
export function cascade(bounds: Rectangle, others: readonly Rectangle[]): Rectangle {
  const taken = others.some(({ x, y }) => Math.hypot(x - bounds.x, y - bounds.y) < cascadeStep);
  return taken ? cascade({ ...bounds, x: bounds.x + cascadeStep, y: bounds.y + cascadeStep }, others) : bounds;
}
