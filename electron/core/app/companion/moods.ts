import { isRefreshing } from '../../features/cache/refresh-rules';
import { moodOfCall } from '../../features/companion/call-mood';
import { second } from '../../format';
import { isParked } from '../../run/agenda/rules';
import { isVerified } from '../../run/outcome/selectors';
import type { RunView } from '../run-view';

/** In the order in which they stand for several runs: the most pressing first. */
export const moods = [
  'needs-you',
  'dismayed',
  'celebrating',
  'carrying',
  'hot',
  'watching',
  'typing',
  'reading',
  'thinking',
  'tending',
  'asleep',
  'idle',
] as const;

export type Mood = (typeof moods)[number];

export interface Feeling {
  mood: Mood;
  /** When it passes by itself. */
  until?: number;
}

/** Long enough to be seen by someone who glances over. */
const resultLingers = 6 * second;
const callLingers = 3 * second;

export const needsYou = ({ summary }: RunView): boolean =>
  summary.waiting > 0 ||
  (summary.state === 'idle' && summary.outcome === 'blocked') ||
  summary.state === 'needs-you' ||
  summary.state === 'unsupervised';

export function moodOf(run: RunView, underPressure: boolean, now: number): Feeling {
  const lasting = (mood: Mood | undefined, holds = true): Feeling | undefined => (mood && holds ? { mood } : undefined);
  const passing = (mood: Mood, at = -Infinity, span = resultLingers): Feeling | undefined =>
    now < at + span ? { mood, until: at + span } : undefined;

  const { summary, turn, cache, load, companion } = run;
  const check = run.checks.latest.at(-1);
  const working = summary.state === 'working';
  const call = turn.calls.map(moodOfCall).findLast(Boolean);
  return (
    lasting('needs-you', needsYou(run)) ??
    lasting('carrying', summary.state === 'handoff') ??
    passing('dismayed', turn.last?.how === 'failed' ? turn.last.at : undefined) ??
    passing('dismayed', run.process.crashes.at(-1)) ??
    lasting('dismayed', summary.state === 'idle' && summary.outcome === 'failing') ??
    passing('celebrating', isVerified(run) ? run.outcome.check?.at : undefined) ??
    passing('dismayed', check?.ok === false ? check.at : undefined) ??
    // The agent's own pass is good news only while it works, and only where Sentinel has no check.
    passing('celebrating', summary.outcome || run.outcome.command ? undefined : check?.at) ??
    lasting('tending', isRefreshing(run)) ??
    passing('tending', cache.refreshedAt) ??
    lasting('hot', underPressure && load.jobs.length > 0) ??
    lasting(call) ??
    (working && companion.latest ? passing(companion.latest.mood, companion.latest.at, callLingers) : undefined) ??
    lasting('asleep', isParked(run) && !turn.current) ??
    lasting('hot', underPressure) ??
    lasting(
      'watching',
      load.jobs.some(({ kind }) => kind === 'command'),
    ) ??
    lasting('thinking', working) ?? { mood: 'idle' }
  );
}

/** For the companion that stands for all runs. */
export function moodOfAll(runs: readonly RunView[], underPressure: boolean, now: number): Feeling {
  const feelings = runs.map((run) => moodOf(run, underPressure, now));
  return feelings.toSorted((a, b) => moods.indexOf(a.mood) - moods.indexOf(b.mood))[0] ?? { mood: 'idle' };
}
