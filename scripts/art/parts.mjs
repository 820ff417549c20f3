import { readdirSync, readFileSync } from 'node:fs';
import { colour } from './picture.mjs';

const source = new URL('../../assets/companion/', import.meta.url);
const read = (path) => readFileSync(new URL(path, source), 'utf8').trim();
const linesOf = (text) => text.trim().split(/\s*\n\s*/);

export const palette = Object.fromEntries(
  linesOf(read('palette.txt')).map((line) => [line[0], colour(line.split(/\s+/)[1])]),
);

const neighbours = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

function parsePart(block) {
  const [heading, ...rows] = linesOf(block);
  const [name, bare] = heading.split(/\s+/);
  const fill = rows.flatMap((row, y) =>
    row.split('').flatMap((key, x) => {
      if (key === '.') return [];
      if (!palette[key]) throw new Error(`Part "${name}" uses "${key}", which is not in palette.txt`);
      return [{ x, y, colour: palette[key] }];
    }),
  );
  const outline = bare
    ? []
    : fill.flatMap(({ x, y }) => neighbours.map(([dx, dy]) => ({ x: x + dx, y: y + dy, colour: palette.k })));
  return [name, { width: Math.max(...rows.map((row) => row.length)), pixels: [...outline, ...fill] }];
}

const parts = new Map(
  readdirSync(new URL('parts', source)).flatMap((file) => read(`parts/${file}`).split(/^# /m).slice(1).map(parsePart)),
);

/** The pixels of a pose, in painting order. */
export function pixelsOf(layers) {
  return layers.flatMap(([name, left, top, flip]) => {
    const part = parts.get(name);
    if (!part) throw new Error(`No part is named "${name}"`);
    return part.pixels.map((pixel) => ({
      ...pixel,
      x: left + (flip ? part.width - 1 - pixel.x : pixel.x),
      y: top + pixel.y,
    }));
  });
}
