import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Span } from '@core/app/checkpoints';
import type { RunEvent } from '@core/engine/types';
import { hour, minute, second } from '@core/format';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { folderOf } from '@core/run/workspace/feature';
import type { Checkpoint, CheckpointReason, Gap, RestorePlan } from '@core/run/workspace/types';
import { z } from 'zod';
import type { Host } from '../host/host';
import { forRun } from '../host/run-commands';
import type { RunHandle } from '../host/run-handle';
import { pathWithin } from '../workspace/coverage';
import { failureOf, type Workspace } from '../workspace/workspace';
import { visitorOf } from '../workspace/workspaces';
import type { Service } from './service';

const span = forRun.extend({ from: z.string().optional(), to: z.string().optional() });
const restoreRequest = forRun.extend({
  id: z.string(),
  paths: z.array(z.string().min(1)).optional(),
  cwd: z.string().optional(),
});
/** A client that has just reported in is still drawing its prompt, and needs the cores. */
const clientSettlesWithin = second / 2;
const firstTidyAfter = minute;
const tidyEvery = 6 * hour;

const switchedOff = phrase('Checkpoints are turned off.');
const visitor = (run: RunHandle) => visitorOf(run.state, run.settings);

/** A run that was deleted meanwhile must not be saved again. */
function tell({ runs }: Host, run: RunHandle, event: RunEvent): void {
  if (runs.find(run.id) === run) run.dispatch(event);
}

/** Takes a checkpoint of the run's folder, and tells the run how it went. None, if it failed. */
export async function takeCheckpoint(
  host: Host,
  run: RunHandle,
  reason: CheckpointReason,
  folder = folderOf(run.state),
): Promise<Checkpoint | undefined> {
  const event = await host.workspaces
    .at(folder)
    .take(visitor(run), reason)
    .then(
      (taken) => ({ type: 'checkpoint.taken', folder, ...taken }) as const,
      (error: unknown) => ({ type: 'checkpoint.failed', cause: failureOf(error) }) as const,
    );
  tell(host, run, event);
  return event.type === 'checkpoint.taken' ? event.checkpoint : undefined;
}

/** What deleting these absolute paths would lose for good, once a checkpoint is taken. Empty: it can be undone. */
export async function coverDeletion(host: Host, run: RunHandle, paths: string[]): Promise<Gap[]> {
  if (!run.settings['checkpoints.enabled']) return paths.map((path) => ({ path, why: 'failed' }));
  const folder = folderOf(run.state);
  const { gaps, taken, failure } = await host.workspaces.at(folder).cover(visitor(run), paths);
  if (taken) tell(host, run, { type: 'checkpoint.taken', folder, ...taken });
  if (failure) tell(host, run, { type: 'checkpoint.failed', cause: failure });
  return gaps;
}

const checkpointsOf = ({ workspaces }: Host, { id, state }: RunHandle) =>
  [...new Set([...state.workspace.folders, folderOf(state)].map((folder) => workspaces.at(folder)))]
    .flatMap((workspace) =>
      workspace.checkpoints(id).map((checkpoint) => ({ ...checkpoint, folder: workspace.folder })),
    )
    .toSorted((a, b) => a.at - b.at);

export const whyNoCheckpoints = ({ settings, state }: RunHandle): Phrase | undefined =>
  settings['checkpoints.enabled'] ? state.workspace.failure : switchedOff;

export function findCheckpoint(
  host: Host,
  run: RunHandle,
  id: string,
): { workspace: Workspace; checkpoint: Checkpoint } {
  const checkpoint = checkpointsOf(host, run).find((candidate) => candidate.id === id.trim().toLowerCase());
  if (!checkpoint) throw new Refusal(phrase('This run has no checkpoint with the id {{id}}.', { id }));
  return { workspace: host.workspaces.at(checkpoint.folder), checkpoint };
}

function pathsIn({ folder }: Workspace, { paths, cwd }: z.output<typeof restoreRequest>): string[] | undefined {
  const here = cwd && existsSync(cwd) ? realpathSync.native(cwd) : folder;
  return paths?.map((given) => {
    const path =
      pathWithin(folder, resolve(here, given)) ??
      (pathWithin(folder, here) === undefined ? pathWithin(folder, resolve(folder, given)) : undefined);
    if (path === undefined) throw new Refusal(phrase('The checkpoint holds nothing at {{path}}.', { path: given }));
    return path;
  });
}

export const checkpointsService: Service = (host) => {
  const { commands, effects, runs, workspaces } = host;

  async function ends({ runId, from, to }: Span) {
    const run = runs.get(runId);
    const start = from === undefined ? undefined : findCheckpoint(host, run, from);
    const end = to === undefined ? undefined : findCheckpoint(host, run, to);
    const workspace = (end ?? start)?.workspace ?? workspaces.at(folderOf(run.state));
    const first = start?.workspace === workspace ? start.checkpoint : workspace.checkpoints(runId)[0];
    if (!first) throw new Refusal(whyNoCheckpoints(run) ?? phrase('This run has no checkpoints yet.'));
    return { run, workspace, from: first, to: end?.checkpoint ?? (await workspace.now(visitor(run))) };
  }

  function warningsFor(run: RunHandle, { folder }: Workspace, { headMoved }: RestorePlan): Phrase[] {
    const overlaps = (other: string): boolean => (pathWithin(folder, other) ?? pathWithin(other, folder)) !== undefined;
    const others = runs
      .list()
      .filter((other) => other !== run && isLive(other.state) && overlaps(workspaces.at(folderOf(other.state)).folder));
    const ids = others.map(({ id }) => id).join(', ');
    const { calls, background } = run.state.turn;
    return [
      ids !== '' &&
        phrase('Other runs are open in this folder, and a restore takes back their changes too: {{ids}}', { ids }),
      headMoved &&
        phrase(
          "Git's HEAD has moved since this checkpoint. The commits stay, so restored files show as uncommitted changes.",
        ),
      calls.length + background.length > 0 && phrase('The agent still has work running, which may change files again.'),
    ].filter((warning) => warning !== false);
  }

  effects.handle('checkpoint.prepare', async (_effect, run) => {
    await sleep(clientSettlesWithin);
    if (!isLive(run.state)) return;
    // The first checkpoint meets the same trouble, and reports it.
    await workspaces
      .at(folderOf(run.state))
      .now(visitor(run))
      .catch(() => {});
  });
  effects.handle('checkpoint.take', async ({ reason }, run) => {
    try {
      await takeCheckpoint(host, run, reason);
    } finally {
      tell(host, run, { type: 'checkpoint.settled' });
    }
  });

  commands.add('checkpoints.list', { input: forRun, cli: true }, async ({ runId }) => {
    const run = runs.get(runId);
    const checkpoints = checkpointsOf(host, run);
    const latest = checkpoints.at(-1);
    return {
      checkpoints,
      gaps: latest ? await workspaces.at(latest.folder).gaps(latest) : [],
      failure: whyNoCheckpoints(run),
    };
  });
  commands.add(
    'checkpoints.changes',
    { input: span.extend({ renames: z.boolean().optional() }), cli: true },
    async (input) => {
      const { run, workspace, from, to } = await ends(input);
      return workspace.changes(visitor(run), from, to, input);
    },
  );
  commands.add('checkpoints.patch', { input: span.extend({ path: z.string() }) }, async (input) => {
    const { workspace, from, to } = await ends(input);
    return (await workspace.patch(from, to, input.path)) ?? null;
  });
  commands.add('checkpoints.preview', { input: restoreRequest, cli: true }, async (input) => {
    const run = runs.get(input.runId);
    const { workspace, checkpoint } = findCheckpoint(host, run, input.id);
    const plan = await workspace.preview(visitor(run), checkpoint, pathsIn(workspace, input));
    return { ...plan, warnings: warningsFor(run, workspace, plan) };
  });
  commands.add('checkpoints.restore', { input: restoreRequest, cli: true }, async (input) => {
    const run = runs.get(input.runId);
    const { workspace, checkpoint } = findCheckpoint(host, run, input.id);
    const paths = pathsIn(workspace, input);
    if (run.state.restore.underWay) throw new Refusal(phrase('A restore is already under way.'));
    run.dispatch({ type: 'restore.started' });
    try {
      const { undo, ...done } = await workspace.restore(visitor(run), checkpoint, paths);
      await takeCheckpoint(host, run, 'restored');
      run.dispatch({ type: 'restore.ended', paths: [...done.write, ...done.remove] });
      return { ...done, undoId: undo.id, warnings: warningsFor(run, workspace, done) };
    } catch (error) {
      run.dispatch({ type: 'restore.ended', paths: error instanceof Refusal ? [] : undefined });
      throw error;
    }
  });

  function tidy(): void {
    workspaces.tidy().catch((error: unknown) => host.log.error('Could not tidy the checkpoints', error));
    timer = setTimeout(tidy, tidyEvery);
  }
  let timer = setTimeout(tidy, firstTidyAfter);
  host.onClose(() => clearTimeout(timer));
};
