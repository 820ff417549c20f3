import { createHash, randomUUID } from 'node:crypto';
import type { Scope } from '@core/app/review/types';
import { phrase, Refusal } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { z } from 'zod';
import type { Host } from '../../host/host';
import { forRun } from '../../host/run-commands';
import type { RunHandle } from '../../host/run-handle';
import { failureOf } from '../../workspace/workspace';
import { findCheckpoint } from '../checkpoints';
import type { Service } from '../service';
import { checkpointSource } from './checkpoint-source';
import { commitSource, repositoryOf } from './commit-source';
import { outgoing, pushesIn } from './outgoing';
import { bytesWithoutHunk, revertIn } from './revert';
import { bytesOf, type Change, type ChangeSource, hunksOf } from './source';

const optionalText = z.string().optional();
const scope = z.object({ step: optionalText, since: z.number().optional(), commit: optionalText, base: optionalText });
const inListing = forRun.extend({ listing: z.string(), path: z.string() });
const reverted = forRun.extend({ before: z.string(), after: z.string(), paths: z.array(z.string()).min(1) });
const maxListings = 4;

const sourceFor = (host: Host, run: RunHandle, wanted: Scope): Promise<ChangeSource> =>
  wanted.commit
    ? commitSource(host.git, repositoryOf(run.state), wanted.commit, wanted.base)
    : checkpointSource(host, run, wanted);

const versionOf = ({ difference: { path, old, new: next } }: Change): string =>
  createHash('sha1')
    .update(JSON.stringify([path, old, next]))
    .digest('base64url')
    .slice(0, 12);

export const reviewService: Service = (host) => {
  const { commands, runs, git } = host;
  let listings: { id: string; runId: string; source: ChangeSource }[] = [];

  function drawn({ runId, listing, path }: z.output<typeof inListing>) {
    const source = listings.find((one) => one.id === listing && one.runId === runId)?.source;
    const change = source?.changes.find(({ file }) => file.path === path);
    if (!source || !change) throw new Refusal(phrase('This review is out of date. Open it again.'));
    return { source, change };
  }

  commands.add('review.list', { input: forRun.extend({ scope }) }, async ({ runId, scope: wanted }) => {
    try {
      const source = await sourceFor(host, runs.get(runId), wanted);
      const id = randomUUID();
      listings = [...listings, { id, runId, source }].slice(-maxListings);
      const files = source.changes.map((change) => ({ ...change.file, version: versionOf(change) }));
      return { id, files, canRevert: source.revertible !== undefined, upTo: source.upTo };
    } catch (error) {
      return { failure: failureOf(error) };
    }
  });

  commands.add('review.read', { input: inListing }, async (input) => {
    const { source, change } = drawn(input);
    if (change.file.withheld) return null;
    const { old, new: next } = change.difference;
    const textOf = async (blob?: string) => blob && (await bytesOf(source, blob)).toString();
    const [oldText, newText, hunks] = await Promise.all([
      textOf(old?.blob),
      textOf(next?.blob),
      hunksOf(source, change.difference),
    ]);
    const kinds = old && next && old.kind !== next.kind ? { old: old.kind, new: next.kind } : undefined;
    return { oldText, newText, hunks, kinds };
  });

  commands.add('review.revert', { input: inListing.extend({ hunk: z.int().optional() }) }, async (input) => {
    const { source, change } = drawn(input);
    if (!source.revertible) throw new Refusal(phrase('A commit cannot be reverted from here.'));
    const { path, from: oldPath } = change.file;
    const part = input.hunk === undefined ? undefined : await bytesWithoutHunk(source, change, input.hunk);
    const paths = oldPath && !part ? [path, oldPath] : [path];
    const news = { type: 'review.reverted', paths, line: part?.line } as const;
    return revertIn(host, runs.get(input.runId), { ...source.revertible, paths, bytes: part?.bytes, news });
  });

  commands.add('review.undo', { input: reverted }, async ({ runId, before, after, paths }) => {
    const run = runs.get(runId);
    const { workspace, checkpoint: from } = findCheckpoint(host, run, before);
    const { checkpoint: to } = findCheckpoint(host, run, after);
    await revertIn(host, run, { workspace, from, to, paths, news: { type: 'review.undone', paths } });
  });

  commands.add('review.send', { input: forRun }, async ({ runId }) => {
    const run = runs.get(runId);
    if (run.state.review.comments.length === 0) return;
    const { task } = run.state.assignment;
    if (task) return commands.call('task.sendComments', { id: task.id });
    // First, so that the comments stay if the run cannot be resumed.
    if (!isLive(run.state)) await commands.call('run.reopen', { runId });
    run.dispatch({ type: 'review.submitted' });
  });

  commands.add('review.commits', { input: forRun }, ({ runId }) => {
    const { state } = runs.get(runId);
    return git.commitsSince(repositoryOf(state), state.createdAt);
  });

  commands.add('review.outgoing', { input: forRun.extend({ itemId: z.string() }) }, async ({ runId, itemId }) => {
    const { state } = runs.get(runId);
    const item = state.inbox.items.find(({ id }) => id === itemId);
    const request = state.gates[item?.gate ?? '']?.request;
    const cwd = request?.type === 'tool.requested' ? request.call.cwd : repositoryOf(state);
    try {
      return (await Promise.all(pushesIn(item?.quote?.text ?? '', cwd).map((push) => outgoing(git, push)))).flat();
    } catch {
      // A command that does not parse, or names a folder that is not there, has no commits to show.
      return [];
    }
  });
};
