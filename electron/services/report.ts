import { statSync } from 'node:fs';
import { join } from 'node:path';
import { foldReport, type RunRecord } from '@core/app/report/fold';
import { gist, headline } from '@core/app/report/headline';
import type { Report } from '@core/app/report/types';
import { type RunView, viewOf } from '@core/app/run-view';
import { features } from '@core/features';
import { day } from '@core/format';
import { maskData } from '@core/mask';
import { phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../host/host';
import type { Visitor } from '../workspace/workspace';
import { visitorOf } from '../workspace/workspaces';
import type { Service } from './service';

const absence = z.object({ leftAt: z.number().optional(), returnedAt: z.number().optional() });
const reviewed = z.object({ until: z.number().optional() });

/** Read from its file without bringing it back to the dashboard. */
function pastRun({ store, settings }: Host, id: string, since: number): RunView | undefined {
  const changedAt = statSync(join(store.runFolder(id), 'journal.jsonl'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const run = changedAt >= since ? store.runDocument(id).value.run : undefined;
  return run && viewOf(run, settings.for(run.project), features);
}

/** Nothing, if the checkpoints cannot tell. */
async function changedSince(host: Host, run: RunView, visitor: Visitor, since: number): Promise<string[] | undefined> {
  let paths: string[] | undefined;
  for (const workspace of run.workspace.folders.map((folder) => host.workspaces.at(folder))) {
    const checkpoints = workspace.checkpoints(run.id);
    const [from, to] = [checkpoints.findLast(({ at }) => at <= since) ?? checkpoints[0], checkpoints.at(-1)];
    if (from && to) paths = [...(paths ?? []), ...(await workspace.changes(visitor, from, to)).map(({ path }) => path)];
  }
  return paths;
}

async function recordOf(host: Host, id: string, since: number): Promise<RunRecord[]> {
  const open = host.runs.find(id);
  open?.flushJournal();
  const run = open?.view() ?? pastRun(host, id, since);
  if (!run) return [];
  const entries = [];
  for await (const entry of host.store.journal(id).entries())
    if (entry.at >= since && entry.kind !== 'notes') entries.push(entry);
  const { root = run.project, phase, endedAt = Infinity } = run.process;
  const commits = entries.length > 0 ? await host.git.commitsSince(root, Math.max(since, run.createdAt)) : [];
  const inItsTime = ({ at }: { at: number }): boolean => phase !== 'exited' || at <= endedAt;
  const settings = open?.settings ?? host.settings.for(run.project);
  const files = await changedSince(host, run, visitorOf(run, settings), since).catch(() => undefined);
  return [{ run, entries, files, commits: commits.filter(inItsTime), isOpen: open !== undefined }];
}

export const serveReport: Service = (host) => {
  const { commands, store, world } = host;
  const lastAbsence = store.document('absence', absence, {});

  const review = store.document('review', reviewed, {});

  const reviewedUntil = (): number =>
    review.value.until ?? Math.min(lastAbsence.value.leftAt ?? Infinity, Date.now() - day);
  // Fixed with the first run, so that work never drops out of the report by growing old.
  host.runs.once('changed', () => {
    try {
      if (review.value.until === undefined) review.save({ until: reviewedUntil() });
    } catch (error) {
      host.log.error('Could not note where the report starts', error);
    }
  });

  async function read(from?: number, runId?: string): Promise<Report> {
    await commands.call('outcome.refresh', {});
    const until = Date.now();
    const since = from ?? reviewedUntil();
    const records = [];
    const ids = store.runIds();
    if (runId !== undefined && !ids.includes(runId))
      throw new Refusal(phrase('There is no run with the id {{id}}.', { id: runId }));
    for (const id of runId === undefined ? ids : [runId]) records.push(...(await recordOf(host, id, since)));
    const firstRunAt = records.reduce((first, { run }) => Math.min(first, run.createdAt), until);
    const start = from ?? (records.length > 0 ? Math.max(since, firstRunAt) : since);
    return maskData(foldReport(records, { since: start, until, isUnreviewed: from === undefined }));
  }

  async function followPresence(): Promise<void> {
    const { leftAt, returnedAt } = lastAbsence.value;
    // An absence stays open through a restart, so that the night is one report.
    const isOpen = leftAt !== undefined && returnedAt === undefined;
    if (world.state.away && !isOpen) lastAbsence.save({ leftAt: world.state.awaySince ?? Date.now() });
    if (world.state.away !== false || !isOpen) return;
    lastAbsence.save({ leftAt, returnedAt: Date.now() });
    if ((await read(leftAt)).totals.workedMs === 0) return;
    const report = await read();
    host.alerts.emit('raised', {
      kind: 'report',
      title: phrase('While you were away'),
      body: phrase('{{headline}}. {{gist}}', { headline: headline(report), gist: gist(report) }),
      route: { section: 'report' },
    });
  }

  const follow = (): void =>
    void followPresence().catch((error: unknown) => host.log.error('Could not report on the absence', error));
  world.on('changed', (key) => key === 'away' && follow());
  // Once the stored runs are back.
  setImmediate(follow);

  commands.add('report.markReviewed', { input: z.object({ until: z.number() }), cli: true }, ({ until }) =>
    review.save({ until: Math.min(until, Date.now()) }),
  );
  commands.add(
    'report.read',
    { input: z.object({ since: z.string().optional(), runId: z.string().optional() }), cli: true },
    async ({ since, runId }) =>
      read(
        since === undefined ? undefined : (await import('@core/features/watchers/when')).readSince(since, Date.now()),
        runId,
      ),
  );
};
