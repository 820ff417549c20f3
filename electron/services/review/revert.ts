import { withoutHunk } from '@core/app/review/lines';
import type { Reverted } from '@core/app/review/types';
import type { RunEvent } from '@core/engine/types';
import { phrase, Refusal } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import type { Host } from '../../host/host';
import type { RunHandle } from '../../host/run-handle';
import { ChangedSince, type Revert } from '../../workspace/revert';
import type { Workspace } from '../../workspace/workspace';
import { visitorOf } from '../../workspace/workspaces';
import { takeCheckpoint } from '../checkpoints';
import { bytesOf, type Change, type ChangeSource, hunksOf } from './source';

/** The file's bytes with one hunk taken back, and the line at which that hunk begins. */
export async function bytesWithoutHunk(source: ChangeSource, { file, difference }: Change, hunk: number) {
  const { old, new: next } = difference;
  const isText = !file.withheld && old && next && old.kind !== 'link' && next.kind !== 'link';
  const onlyWhole = new Refusal(phrase('This file can only be reverted as a whole.'));
  if (!isText) throw onlyWhole;
  const [oldBytes, newBytes, hunks] = await Promise.all([
    bytesOf(source, old.blob),
    bytesOf(source, next.blob),
    hunksOf(source, difference),
  ]);
  // Latin-1 gives each byte a character of its own, so any encoding comes through whole.
  const text = withoutHunk(oldBytes.toString('latin1'), newBytes.toString('latin1'), hunks, hunk);
  if (text === undefined) throw onlyWhole;
  const line = Number([...`\n${hunks}`.matchAll(/\n@@ \S+ \+(\d+)/g)][hunk]?.[1]);
  return { bytes: Buffer.from(text, 'latin1'), line };
}

/** Holds the run as a restore does. `news` is what the agent is told if it works. */
export async function revertIn(
  host: Host,
  run: RunHandle,
  { workspace, news, ...revert }: Revert & { workspace: Workspace; news: RunEvent },
): Promise<Reverted | null> {
  if (run.state.restore.underWay) throw new Refusal(phrase('A restore is already under way.'));
  run.dispatch({ type: 'restore.started' });
  const done = await workspace.revert(visitorOf(run.state, run.settings), revert).catch(async (error: unknown) => {
    // So that the review can show the file as it is now.
    if (error instanceof ChangedSince && isLive(run.state)) await takeCheckpoint(host, run, 'before-restore');
    run.dispatch({ type: 'restore.ended', paths: error instanceof Refusal ? [] : undefined });
    throw error;
  });
  const folder = run.state.workspace.folders.findLast((spelling) => host.workspaces.at(spelling) === workspace);
  const after = await takeCheckpoint(host, run, 'restored', folder);
  const touched = [...done.write, ...done.remove];
  const left = revert.paths.find((path) => !touched.includes(path));
  if (!left) run.dispatch(news);
  run.dispatch({ type: 'restore.ended', paths: left ? touched : [] });
  if (left) throw new Refusal(phrase('{{path}} could not be reverted, and was left as it is.', { path: left }));
  return after ? { before: done.undo.id, after: after.id, paths: revert.paths } : null;
}
