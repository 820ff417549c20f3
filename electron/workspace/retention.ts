import { day, hour, minute } from '@core/format';
import type { Checkpoint } from '@core/run/workspace/types';

/** Past each age, a run keeps one checkpoint for each stretch of that length. */
const spacings = [
  { age: 7 * day, stretch: day },
  { age: day, stretch: hour },
  { age: 2 * hour, stretch: 10 * minute },
];
const idleAfter = 2 * day;

const firstOfEachRun = (checkpoints: Checkpoint[]): Checkpoint[] => lastOfEachRun(checkpoints.toReversed());
const lastOfEachRun = (checkpoints: Checkpoint[]): Checkpoint[] => [
  ...new Map(checkpoints.map((checkpoint) => [checkpoint.runId, checkpoint])).values(),
];

/** A run's two ends, and for a week the only copies of what a restore or a deletion took away. */
function essentials(checkpoints: Checkpoint[], now: number): Set<Checkpoint> {
  const undoes = checkpoints.filter(({ reason, at }) => reason.startsWith('before-') && at > now - 7 * day);
  return new Set([...firstOfEachRun(checkpoints), ...lastOfEachRun(checkpoints), ...undoes]);
}

/** Those that stay as they age. */
export function thinned(checkpoints: Checkpoint[], now: number): Checkpoint[] {
  const byStretch = new Map<string, Checkpoint>();
  for (const checkpoint of checkpoints) {
    const { id, runId, at, reason } = checkpoint;
    const stretch = spacings.find(({ age }) => at < now - age)?.stretch;
    const isLandmark = reason === 'milestone' || reason === 'handoff';
    byStretch.set(stretch && !isLandmark ? `${runId} ${stretch} ${Math.floor(at / stretch)}` : id, checkpoint);
  }
  const kept = new Set([...byStretch.values(), ...essentials(checkpoints, now)]);
  return checkpoints.filter((checkpoint) => kept.has(checkpoint));
}

/** One step toward the size cap: the older half of what is not essential, or else the run that has been idle longest. */
export function squeezed(checkpoints: Checkpoint[], now: number, runId?: string): Checkpoint[] {
  const essential = essentials(checkpoints, now);
  const spare = checkpoints.filter((checkpoint) => !essential.has(checkpoint));
  const dropped = new Set(spare.slice(0, Math.ceil(spare.length / 2)));
  if (dropped.size > 0) return checkpoints.filter((checkpoint) => !dropped.has(checkpoint));
  const idle = lastOfEachRun(checkpoints).filter((last) => last.runId !== runId && last.at < now - idleAfter);
  const [oldest] = idle.toSorted((a, b) => a.at - b.at);
  return checkpoints.filter((checkpoint) => checkpoint.runId !== oldest?.runId);
}
