import assert from 'node:assert/strict';
import { median } from './rig';

const parts = 6;
const levelWithin = 1.03;

/** Prints the median of each sixth of a soak's samples. Memory has levelled off if the last is no higher than the fourth. */
export function requireLevelMemory(megabytes) {
  const at = (part) => Math.round((megabytes.length * part) / parts);
  const course = Array.from({ length: parts }, (_, part) => median(megabytes.slice(at(part), at(part + 1))));
  console.log(`Memory in each sixth: ${course.map(Math.round).join(', ')} MB`);
  assert(course[5] < course[3] * levelWithin, 'Memory grew by 3% or more from the fourth sixth to the last');
}
