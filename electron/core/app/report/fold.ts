import type { JournalEntry } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase, verbatim } from '../../phrase';
import { isNotesPath } from '../../run/notes/file';
import { outcomeInWords } from '../../run/outcome/selectors';
import type { RunView } from '../run-view';
import { deniedCalls } from './denials';
import { needsOf } from './needs';
import { flatten, rawSpans, timeIn } from './spans';
import type { Figures, Mark, Report, RunReport } from './types';

export interface RunRecord {
  run: RunView;
  /** Those since the report's start. */
  entries: JournalEntry[];
  commits: { hash: string; subject: string; at: number }[];
  /** What the checkpoints show as changed. Without them, only the edit tools' files are known. */
  files?: string[];
  /** Still on the dashboard, so that it can need the user. */
  isOpen: boolean;
}

type EntryOf<Kind> = Extract<JournalEntry, { kind: Kind }>;

/** Lists are cut to their latest items; the figures count them all. */
const maxListed = 200;

const latestBy = <Item>(items: Item[], key: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];

function markOf(entry: JournalEntry, denied: Set<JournalEntry>): Omit<Mark, 'at'> | undefined {
  if (entry.kind === 'milestone' && entry.status === 'done') return { kind: 'milestone', text: verbatim(entry.title) };
  if (entry.kind === 'handoff') return { kind: 'handoff', text: phrase('Handoff {{n}}', { n: entry.number }) };
  if (entry.kind === 'mission') return { kind: 'mission', text: verbatim(entry.excerpt) };
  if (entry.kind === 'decision' && entry.answer === undefined)
    return { kind: 'decision', text: verbatim(excerpt(entry.question)) };
  if (entry.kind === 'tool' && denied.has(entry)) return { kind: 'refusal', text: verbatim(excerpt(entry.summary)) };
  if (entry.kind === 'rescue') return { kind: 'rescue', text: entry.text };
  if (entry.kind === 'wake') return { kind: 'wake', text: entry.reason };
  if (entry.kind === 'process' && entry.change === 'crashed')
    return { kind: 'crash', text: phrase('The agent crashed') };
  return undefined;
}

function foldRun({ run, entries, commits, files: changed }: RunRecord, since: number, until: number): RunReport {
  const all = <Kind extends JournalEntry['kind']>(kind: Kind) =>
    entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
  const root = run.process.root ?? run.project;
  const inRoot = (path: string): string =>
    path.startsWith(root) && /[\\/]/.test(path.charAt(root.length)) ? path.slice(root.length + 1) : path;

  const milestones = latestBy(all('milestone'), ({ id }) => id).filter(({ status }) => status === 'done');
  const checks = all('check');
  const edited = changed && !run.workspace.failure ? [] : all('edit').map(({ path }) => inRoot(path));
  const files = [...new Set([...(changed ?? []), ...edited])].filter((path) => !isNotesPath(`${root}/${path}`, run));
  const reasons = new Map(all('verdict').map(({ callId, reason }) => [callId, reason]));
  const refusals = deniedCalls(run, entries);
  const denied = new Set(refusals);
  const costs = all('cost');
  const raw = rawSpans(run, entries, since, until);
  const spans = flatten(raw);
  const marks = entries.flatMap((entry) => {
    const mark = markOf(entry, denied);
    return mark ? [{ ...mark, at: entry.at }] : [];
  });

  return {
    id: run.id,
    project: run.project,
    objective: run.turn.objective && excerpt(run.turn.objective, 200),
    taskId: run.assignment.task?.id,
    name: run.summary.name,
    branch: run.summary.branch ?? null,
    state: run.summary.state,
    outcome: run.summary.outcome ?? null,
    reason: run.summary.outcome ? outcomeInWords(run, run.summary.outcome) : run.summary.activity,
    flags: run.outcome.flags,
    figures: {
      milestones: milestones.length,
      missions: all('mission').length,
      checksPassed: checks.filter(({ ok }) => ok).length,
      checksFailed: checks.filter(({ ok }) => !ok).length,
      files: files.length,
      commits: commits.length,
      handoffs: all('handoff').length,
      decisions: marks.filter(({ kind }) => kind === 'decision').length,
      refusals: refusals.length,
      limits: raw.filter(({ kind }) => kind === 'limit').length,
      wakeUps: all('wake').length,
      costUsd: costs.length > 0 ? costs.reduce((sum, { usd }) => sum + usd, 0) : null,
      workedMs: timeIn(spans, 'working'),
      waitedMs: timeIn(spans, 'you', 'limit', 'budget'),
    },
    milestones: milestones.map(({ title }) => title).slice(-maxListed),
    checks: latestBy(checks, ({ command }) => command)
      .map(({ command, ok }) => ({ command, ok }))
      .slice(-maxListed),
    files: files.slice(-maxListed),
    commits: commits.map(({ hash, subject }) => ({ hash, subject })).slice(0, maxListed),
    refusals: refusals.slice(-maxListed).map(({ id, summary, detail }) => ({
      summary: excerpt(summary, 200),
      reason: reasons.get(id) ?? (detail === undefined ? undefined : verbatim(excerpt(detail, 200))),
    })),
    spans,
    marks: marks.slice(-maxListed),
  };
}

/** Git does not say which run made a commit, so it goes to the last run that began a turn in that folder before it. */
function withOwnCommits(record: RunRecord, records: RunRecord[]): RunRecord {
  const lastPrompt = ({ entries, run }: RunRecord, at: number): number =>
    entries.findLast((entry) => entry.kind === 'prompt' && entry.at <= at + 1000)?.at ??
    (run.createdAt <= at + 1000 ? 0 : -1);
  const ownerOf = ({ hash, at }: RunRecord['commits'][number]) =>
    records
      .filter(({ commits }) => commits.some((commit) => commit.hash === hash))
      .toSorted((a, b) => lastPrompt(b, at) - lastPrompt(a, at))[0];
  return { ...record, commits: record.commits.filter((commit) => ownerOf(commit) === record) };
}

export function total(runs: RunReport[]): Figures {
  const sum = (name: keyof Figures): number => runs.reduce((amount, { figures }) => amount + (figures[name] ?? 0), 0);
  const counted = [
    'milestones',
    'missions',
    'checksPassed',
    'checksFailed',
    'files',
    'commits',
    'handoffs',
    'decisions',
    'refusals',
    'limits',
    'wakeUps',
    'workedMs',
    'waitedMs',
  ] as const;
  const counts = Object.fromEntries(counted.map((name) => [name, sum(name)])) as Omit<Figures, 'costUsd'>;
  return { ...counts, costUsd: runs.some(({ figures }) => figures.costUsd !== null) ? sum('costUsd') : null };
}

/** Counted from the journals and from git, never from what an agent says it did. */
export function foldReport(records: RunRecord[], period: Pick<Report, 'since' | 'until' | 'isUnreviewed'>): Report {
  const ordered = records.toSorted((a, b) => a.run.createdAt - b.run.createdAt);
  const runs = ordered
    .map((record) => foldRun(withOwnCommits(record, ordered), period.since, period.until))
    .filter(({ spans, marks, figures }) => spans.length > 0 || marks.length > 0 || figures.costUsd !== null);
  return {
    ...period,
    needs: ordered.flatMap(({ run, isOpen }) => (isOpen ? needsOf(run) : [])),
    totals: total(runs),
    runs,
  };
}
