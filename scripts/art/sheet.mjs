import { gestures } from '../../assets/companion/gestures.mjs';
import { moods } from '../../assets/companion/moods.mjs';
import { frameSize } from '../../assets/companion/poses.mjs';
import { pixelsOf } from './parts.mjs';
import { blank, stamp } from './picture.mjs';

const clips = { ...gestures, ...moods };
const { width, height } = frameSize;
const insideFrame = ({ x, y }) => x >= 0 && y >= 0 && x < width && y < height;

/** One row for each clip, one column for each of its frames. */
export function drawSheet() {
  const rows = Object.values(clips);
  const sheet = blank(width * Math.max(...rows.map((frames) => frames.length)), height * rows.length);
  rows.forEach((frames, row) =>
    frames.forEach(([, pose], column) =>
      stamp(sheet, pixelsOf(pose).filter(insideFrame), { left: column * width, top: row * height }),
    ),
  );
  return sheet;
}

export const atlas = {
  frameSize,
  clips: Object.fromEntries(
    Object.entries(clips).map(([name, frames], row) => [name, { row, durations: frames.map(([ms]) => ms) }]),
  ),
};
