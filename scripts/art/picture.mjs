import { PNG } from 'pngjs';

export const blank = (width, height) => new PNG({ width, height });

/** `rrggbb` or `rrggbbaa` as four bytes. */
export const colour = (hex) => [...Buffer.from(hex.padEnd(8, 'f'), 'hex')];

/** Lays a colour over one pixel; `coverage` thins it. Points off the picture are dropped. */
export function paint(picture, x, y, [red, green, blue, alpha], coverage = 1) {
  const over = (alpha / 255) * coverage;
  if (over <= 0 || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return;
  const at = (y * picture.width + x) * 4;
  const under = (picture.data[at + 3] / 255) * (1 - over);
  const mixed = [red, green, blue].map((value, i) => (value * over + picture.data[at + i] * under) / (over + under));
  picture.data.set([...mixed, (over + under) * 255].map(Math.round), at);
}

/** Each square of `factor` pixels becomes one, in their mean colour. */
export function shrink(picture, factor) {
  const small = blank(picture.width / factor, picture.height / factor);
  for (let index = 0; index < small.width * small.height; index++) {
    const [x, y] = [index % small.width, Math.floor(index / small.width)];
    const cells = Array.from({ length: factor * factor }, (_, cell) => {
      const at = ((y * factor + Math.floor(cell / factor)) * picture.width + x * factor + (cell % factor)) * 4;
      return picture.data.subarray(at, at + 4);
    });
    const sum = (term) => cells.reduce((total, cell) => total + term(cell), 0);
    const alpha = sum((cell) => cell[3]);
    const mean = [0, 1, 2].map((channel) => sum((cell) => cell[channel] * cell[3]) / (alpha || 1));
    small.data.set([...mean, alpha / cells.length].map(Math.round), index * 4);
  }
  return small;
}

/** Paints `{ x, y, colour }` pixels as squares of `scale`. */
export function stamp(picture, pixels, { left = 0, top = 0, scale = 1 }) {
  for (const pixel of pixels) {
    for (let cell = 0; cell < scale * scale; cell++) {
      paint(
        picture,
        left + pixel.x * scale + (cell % scale),
        top + pixel.y * scale + Math.floor(cell / scale),
        pixel.colour,
      );
    }
  }
  return picture;
}
