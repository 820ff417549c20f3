import { historySpan, type Resource, type Sample } from '@core/view';
import type { Graphics } from 'pixi.js';

export interface Surface {
  graphics: Graphics;
  width: number;
  height: number;
  /** Resolves a design token, such as `accent`, in the present theme. */
  colour: (token: string) => string;
}

export type Drawing = (surface: Surface) => void;

/** A young history is spread over less time, so that it is more than a sliver. */
const shortestSpan = historySpan / 10;
const [dash, margin] = [3, 3];

/** Stretches of consecutive known readings: an unknown one leaves a gap, never a zero. */
function stretchesOf(samples: Sample[], resource: Resource): { at: number; level: number }[][] {
  const stretches: ReturnType<typeof stretchesOf> = [[]];
  for (const { at, [resource]: level } of samples) {
    if (level === undefined) stretches.push([]);
    else stretches.at(-1)?.push({ at, level });
  }
  return stretches.filter((stretch) => stretch.length > 0);
}

export const spanOf = (samples: Sample[]): number =>
  Math.max(shortestSpan, (samples.at(-1)?.at ?? 0) - (samples[0]?.at ?? 0));

export const history =
  (samples: Sample[], resource: Resource, ceiling: number | undefined, isOver: boolean): Drawing =>
  ({ graphics, width, height, colour }) => {
    const end = samples.at(-1)?.at ?? 0;
    const xOf = (at: number) => (width - margin) * (1 - (end - at) / spanOf(samples));
    const yOf = (level: number) => height - 1 - ((height - 1 - margin) * level) / 100;
    const color = colour(isOver ? 'warning-fill' : 'accent');

    graphics.rect(0, height - 1, width, 1).fill(colour('border-strong'));
    for (const stretch of stretchesOf(samples, resource)) {
      const points = stretch.map(({ at, level }) => ({ x: xOf(at), y: yOf(level) }));
      const [first, last] = [points[0], points.at(-1)];
      if (!first || !last) continue;
      if (points.length > 1) {
        graphics.poly([{ x: first.x, y: yOf(0) }, ...points, { x: last.x, y: yOf(0) }]).fill({ color, alpha: 0.16 });
        graphics.poly(points, false).stroke({ color, width: 1.5, join: 'round' });
      }
      graphics.circle(last.x, last.y, 2.5).fill(color);
    }
    if (ceiling === undefined) return;
    for (let x = 0; x < width; x += 2 * dash) graphics.rect(x, Math.round(yOf(ceiling)), dash, 1);
    graphics.fill(colour('text-muted'));
  };

/** One bar for each percentage, one above the other. */
export const bars =
  (percents: number[]): Drawing =>
  ({ graphics, width, height, colour }) => {
    const thickness = 4;
    for (const [index, percent] of percents.entries()) {
      const y = ((index + 0.5) * height) / percents.length - thickness / 2;
      graphics.roundRect(0, y, width, thickness, 2).fill(colour('border'));
      if (!percent) continue;
      const length = Math.max(thickness, (width * Math.min(percent, 100)) / 100);
      graphics.roundRect(0, y, length, thickness, 2).fill(colour('accent'));
    }
  };

/** A square for each slot, filled if it is held, and a ring for each job in line. */
export const slots =
  (capacity: number, held: number, waiting: number): Drawing =>
  ({ graphics, width, height, colour }) => {
    const squares = Math.max(capacity, held);
    const step = Math.min(height + 4, width / (squares + waiting));
    const size = step * 0.7;
    for (let index = 0; index < squares + waiting; index++) {
      const [x, y] = [width - (squares + waiting - index) * step + (step - size) - 1, (height - size) / 2];
      if (index < squares) graphics.roundRect(x, y, size, size, 3);
      else graphics.circle(x + size / 2, y + size / 2, size / 2);
      if (index < held) graphics.fill(colour(index < capacity ? 'info' : 'warning-fill'));
      else graphics.stroke({ color: colour(index < squares ? 'border-strong' : 'warning-fill'), width: 1.5 });
    }
  };
