import { heldLantern, left, owl } from '../../assets/companion/poses.mjs';
import { palette, pixelsOf } from './parts.mjs';
import { blank, colour, paint, shrink, stamp } from './picture.mjs';

// The tile of Apple's icon grid, which also sits well on Windows and Linux.
const tile = { canvas: 1024, size: 824, radius: 185 };
const clamp = (value) => Math.min(1, Math.max(0, value));

function tileCoverage(x, y) {
  const beyond = (at) => Math.max(0, Math.abs(at + 0.5 - tile.canvas / 2) - (tile.size / 2 - tile.radius));
  return clamp(tile.radius + 0.5 - Math.hypot(beyond(x), beyond(y)));
}

function drawAppIcon() {
  const icon = blank(tile.canvas, tile.canvas);
  const [night, dusk] = [colour('0e0f13'), colour('4a4fc0')];
  for (let y = 0; y < tile.canvas; y++) {
    for (let x = 0; x < tile.canvas; x++) {
      const coverage = tileCoverage(x, y);
      paint(icon, x, y, night, coverage);
      paint(icon, x, y, dusk, coverage * clamp(1.1 - y / 1150));
      paint(icon, x, y, palette.o, coverage * 0.75 * clamp(1 - Math.hypot(x - 760, y - 700) / 300) ** 2);
    }
  }
  const watchman = owl({ wings: [...left.down, ...heldLantern()] }).filter(([part]) => part !== 'glow');
  const stars = [
    ['sparkle', 39, 8],
    ['ember', 44, 16],
    ['ember', 8, 20],
  ];
  return stamp(icon, pixelsOf([...stars, ...watchman]), { left: -6, top: 75, scale: 19 });
}

const traySize = 16;
const colourOwl = ['tray-owl', 0, 0];
const stencilOwl = (x) => ['stencil-owl', x, 0];
const trayStates = {
  idle: { coloured: [colourOwl], stencil: [stencilOwl(2)] },
  working: { coloured: [colourOwl, ['tray-working', 10, 10]], stencil: [stencilOwl(0), ['stencil-working', 11, 11]] },
  'needs-you': {
    coloured: [colourOwl, ['tray-needs-you', 10, 9]],
    stencil: [stencilOwl(0), ['stencil-needs-you', 14, 3]],
  },
};

/** macOS tints a template itself, so it is all black. A badge's outline becomes the gap that parts it from the owl. */
function templatePixels(stencil) {
  const topmost = new Map(pixelsOf(stencil).map((pixel) => [`${pixel.x},${pixel.y}`, pixel]));
  return [...topmost.values()]
    .filter((pixel) => pixel.colour !== palette.k)
    .map((pixel) => ({ ...pixel, colour: colour('000000') }));
}

/** Pictures by file name, without the extension. */
export function drawIcons() {
  const app = drawAppIcon();
  // Every window and notification decodes its icon anew, and hands the pixels to the desktop.
  const icons = { app, 'app-small': shrink(app, 8) };
  for (const [state, { coloured, stencil }] of Object.entries(trayStates)) {
    for (const [suffix, scale] of [
      ['', 1],
      ['@2x', 2],
    ]) {
      const draw = (pixels) => stamp(blank(traySize * scale, traySize * scale), pixels, { scale });
      icons[`tray-${state}${suffix}`] = draw(pixelsOf(coloured));
      icons[`tray-${state}Template${suffix}`] = draw(templatePixels(stencil));
    }
  }
  return icons;
}
