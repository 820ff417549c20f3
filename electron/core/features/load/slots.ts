import type { Context } from '../../engine/types';

export interface Job {
  /** Of its call, and so of its gate. */
  id: string;
  kind: 'command' | 'subagent';
  /** The command, or the subagent's task. */
  summary: string;
  /** `asking`: the agent's own permission dialog is up, so the job neither waits for a slot nor holds one. */
  phase: 'waiting' | 'asking' | 'running';
  /** When it joined the line, and later when it was let through. */
  since: number;
  bySubagent: boolean;
  backgroundId?: string;
  /** Sentinel runs it, so it has no call and no gate. */
  isOwn?: true;
}

/** One run's part in the line, or a chore's. */
export interface Claim {
  runId: string;
  jobs: readonly Job[];
  /** When one of its jobs was last let through. */
  servedAt: number;
  strict: boolean;
}

export interface Place {
  claim: Claim;
  job: Job;
}

export const mustQueue = ({ world, settings }: Pick<Context, 'world' | 'settings'>): boolean =>
  Boolean(world.pressure?.length) && settings['load.enforcement'] !== 'inform';

/** A subagent lends its slot to a subagent's command of the same run. Otherwise it would wait for itself. */
function slotsOf(running: readonly Job[]): number {
  const subagents = running.filter(({ kind }) => kind === 'subagent').length;
  const theirCommands = running.filter(({ bySubagent }) => bySubagent).length;
  return running.length - Math.min(subagents, theirCommands);
}

export const slotsInUse = (claims: readonly Claim[]): number =>
  claims.reduce((sum, { jobs }) => sum + slotsOf(jobs.filter(({ phase }) => phase === 'running')), 0);

/** First come, first served, one job for each run in turn: a run that was served goes to the back. */
export function lineOf(claims: readonly Claim[]): Place[] {
  const arrival = ({ claim, job }: Place): number => Math.max(job.since, claim.servedAt);
  return claims
    .flatMap((claim) =>
      claim.jobs.filter(({ phase }) => phase === 'waiting').map((job, round) => ({ claim, job, round })),
    )
    .toSorted((a, b) => a.round - b.round || arrival(a) - arrival(b) || a.claim.servedAt - b.claim.servedAt);
}

/** The waiting jobs that may start now, while the machine is under pressure. */
export function admit(claims: readonly Claim[], capacity: number): Place[] {
  const admitted: Place[] = [];
  let used = slotsInUse(claims);
  for (const place of lineOf(claims).filter(({ claim }) => !claim.strict)) {
    const running = place.claim.jobs.filter(
      (job) => job.phase === 'running' || admitted.some((one) => one.job === job),
    );
    const needed = slotsOf([...running, place.job]) - slotsOf(running);
    if (needed > 0 && used >= capacity) continue;
    used += needed;
    admitted.push(place);
  }
  return admitted;
}
