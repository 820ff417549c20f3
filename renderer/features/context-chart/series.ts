import type { EntryOf } from '../../state/journal';

export const chartKinds = ['reading', 'handoff', 'rebuild'] as const;
type Entry = EntryOf<(typeof chartKinds)[number]>;

export interface Mark {
  /** From 0 to 1, as are the points. */
  x: number;
  tokens: number;
  entry: Exclude<Entry, { kind: 'reading' }>;
}

export interface Series {
  points: { x: number; tokens: number }[];
  marks: Mark[];
  peak: number;
  from: number;
  to: number;
}

/** About two for each pixel of the panel. */
const maxPoints = 800;

/** One step for each response, so that an idle night takes no room. A long run keeps each stretch's lowest and highest. */
export function seriesOf(entries: readonly Entry[]): Series | undefined {
  const readings: EntryOf<'reading'>[] = [];
  const marked: { step: number; entry: Mark['entry'] }[] = [];
  for (const entry of entries) {
    if (entry.kind === 'reading') readings.push(entry);
    else marked.push({ step: Math.max(0, readings.length - 1), entry });
  }
  const [first, last] = [readings[0], readings.at(-1)];
  if (!first || !last || first === last) return undefined;

  const pointAt = (step: number) => ({ x: step / (readings.length - 1), tokens: readings[step]?.tokens ?? 0 });
  const stride = Math.ceil((readings.length * 2) / maxPoints);
  const steps = new Set([0]);
  for (let start = 0; start < readings.length; start += stride) {
    const sizes = readings.slice(start, start + stride).map(({ tokens }) => tokens);
    const extremes = [sizes.indexOf(Math.min(...sizes)), sizes.indexOf(Math.max(...sizes))];
    for (const offset of extremes.toSorted((a, b) => a - b)) steps.add(start + offset);
  }
  const points = [...steps.add(readings.length - 1)].map(pointAt);
  return {
    points,
    marks: marked.map(({ step, entry }) => ({ ...pointAt(step), entry })),
    peak: Math.max(...points.map(({ tokens }) => tokens)),
    from: first.at,
    to: last.at,
  };
}
