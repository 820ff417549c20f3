import { distinctName } from '@core/run/identity/names';
import { isLive } from '@core/run/process/feature';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { BranchFollower } from '../system/branch';

/** A look starts git, which would compete with a client that is starting or handing off. */
const lookDelayMs = 500;

/** Tells each live run its branch. */
export function followBranches(host: Host): void {
  const followed = new Map<string, { follower: BranchFollower; root: string; turnEndedAt?: number }>();

  function forget(runId: string): void {
    followed.get(runId)?.follower.close();
    followed.delete(runId);
  }

  host.runs.on('removed', forget).on('changed', (run) => {
    const { process, turn } = run.state;
    if (process.root === undefined || !isLive(run.state)) return forget(run.id);
    if (followed.get(run.id)?.root !== process.root) forget(run.id);
    const known = followed.get(run.id);
    if (known && known.turnEndedAt === turn.last?.at) return;
    const follower =
      known?.follower ??
      new BranchFollower(host.git, process.root, (branch) => run.dispatch({ type: 'branch.changed', branch }));
    followed.set(run.id, { follower, root: process.root, turnEndedAt: turn.last?.at });
    setTimeout(() => void follower.look(), lookDelayMs).unref();
  });
  host.onClose(() => [...followed.keys()].forEach(forget));
}

/** Numbers a run that takes the name of another in its project, as when one prompt is tried twice. */
export function keepNamesDistinct({ runs }: Host): void {
  const checked = new WeakMap<RunHandle, string>();
  runs.on('changed', (run) => {
    const { project, identity } = run.state;
    if (identity.name === undefined || checked.get(run) === identity.name) return;
    const others = runs.list().filter((other) => other !== run && other.state.project === project);
    const name = distinctName(
      identity.name,
      others.flatMap(({ state }) => state.identity.name ?? []),
    );
    checked.set(run, name);
    if (name !== identity.name) run.dispatch({ type: 'run.rename', name });
  });
}
