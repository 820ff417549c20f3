import type { Scope } from '@core/app/review/types';
import { phrase, Refusal } from '@core/phrase';
import type { Host } from '../../host/host';
import type { RunHandle } from '../../host/run-handle';
import { visitorOf } from '../../workspace/workspaces';
import { findCheckpoint, whyNoCheckpoints } from '../checkpoints';
import type { ChangeSource } from './source';

export async function checkpointSource(host: Host, run: RunHandle, { step, since }: Scope): Promise<ChangeSource> {
  const id = step ?? run.state.workspace.latest?.id;
  if (!id) throw new Refusal(whyNoCheckpoints(run) ?? phrase('This run has no checkpoints yet.'));
  const { workspace, checkpoint: to } = findCheckpoint(host, run, id);
  const all = workspace.checkpoints(run.id);
  // Where the checkpoint of that time has been thinned out, an earlier one shows more, and never less.
  const start = step ? all[all.findIndex((one) => one.id === to.id) - 1] : all.findLast(({ at }) => at <= (since ?? 0));
  const from = start ?? all[0] ?? to;
  return {
    changes: await workspace.describe(visitorOf(run.state, run.settings), from, to),
    git: (args) => workspace.query(args),
    upTo: step ? undefined : { tree: to.tree, at: to.at },
    revertible: { workspace, from, to },
  };
}
