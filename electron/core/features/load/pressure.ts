import type { Settings } from '../../settings/schema';

export const resources = ['cpu', 'memory'] as const;
export type Resource = (typeof resources)[number];

/** Percentages of the whole machine. A figure that could not be read is missing. */
export type Levels = Partial<Record<Resource, number>>;

export interface Ceilings extends Record<Resource, number> {
  heavyJobs: number;
}

const presets = {
  off: undefined,
  low: { cpu: 50, memory: 75, heavyJobs: 1 },
  medium: { cpu: 70, memory: 85, heavyJobs: 2 },
  high: { cpu: 90, memory: 92, heavyJobs: 3 },
};

export function ceilingsOf(settings: Settings): Ceilings | undefined {
  const level = settings['load.level'];
  if (level !== 'custom') return presets[level];
  return { cpu: settings['load.cpu'], memory: settings['load.memory'], heavyJobs: settings['load.heavyJobs'] };
}

/** `turning`: the last reading spoke for the other side, and one more like it changes `over`. */
export type Trend = Record<Resource, { over: boolean; turning: boolean }>;

const under = { over: false, turning: false };
export const calm: Trend = { cpu: under, memory: under };

/** Keeps a figure that hovers at its ceiling from going in and out of pressure. */
const pointsToLeave = 3;

export function follow(trend: Trend, levels: Levels, ceilings: Ceilings | undefined): Trend {
  function next(resource: Resource): Trend[Resource] {
    const [level, { over, turning }] = [levels[resource], trend[resource]];
    if (level === undefined || !ceilings) return under;
    const disagrees = over ? level <= ceilings[resource] - pointsToLeave : level > ceilings[resource];
    return disagrees && turning ? { over: !over, turning: false } : { over, turning: disagrees };
  }
  return { cpu: next('cpu'), memory: next('memory') };
}

export const overIn = (trend: Trend): Resource[] => resources.filter((resource) => trend[resource].over);
