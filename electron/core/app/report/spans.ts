import type { JournalEntry, Run } from '../../engine/types';
import { isBlocking } from '../../run/inbox/feature';
import type { Span, SpanKind } from './types';

/** Where two overlap, the earlier one here is what the run was doing: a turn that waits for the user is not work. */
const precedence: SpanKind[] = ['you', 'working', 'limit', 'budget', 'watcher'];

function spanOf(entry: JournalEntry, entries: JournalEntry[]): Span | undefined {
  const to = entry.at;
  if (entry.kind === 'pause') return { kind: entry.cause, from: entry.startedAt, to };
  if (entry.kind === 'question' && entry.blocking) return { kind: 'you', from: entry.askedAt, to };
  if (entry.kind !== 'turn') return undefined;
  // After a crash the turn is closed at the next start, but the work ended with its last trace.
  const lastTrace = (): number => entries.findLast(({ at }) => at < to)?.at ?? entry.startedAt;
  return { kind: 'working', from: entry.startedAt, to: entry.how === 'exited' ? lastTrace() : to };
}

function openSpans({ turn, inbox, agenda: { holds }, process }: Run, now: number): Span[] {
  const starts: [SpanKind, number | undefined][] = [
    ['working', turn.current?.startedAt],
    ['you', inbox.items.find(isBlocking)?.askedAt],
    ['limit', holds.limit?.since],
    ['budget', holds.budget?.since],
    ['watcher', holds.watcher?.since],
  ];
  const to = process.phase === 'exited' ? (process.endedAt ?? now) : now;
  return starts.flatMap(([kind, from]) => (from === undefined ? [] : [{ kind, from, to }]));
}

export const rawSpans = (run: Run, entries: JournalEntry[], since: number, until: number): Span[] =>
  [...entries.flatMap((entry) => spanOf(entry, entries) ?? []), ...openSpans(run, until)]
    .map(({ kind, from, to }) => ({ kind, from: Math.max(from, since), to: Math.min(to, until) }))
    .filter(({ from, to }) => to > from);

export function flatten(spans: Span[]): Span[] {
  const edges = spans
    .flatMap(({ kind, from, to }) => [
      { kind, at: from, change: 1 },
      { kind, at: to, change: -1 },
    ])
    .toSorted((a, b) => a.at - b.at);
  const depth = new Map<SpanKind, number>();
  const flat: Span[] = [];
  for (const [index, edge] of edges.entries()) {
    depth.set(edge.kind, (depth.get(edge.kind) ?? 0) + edge.change);
    const kind = precedence.find((candidate) => depth.get(candidate));
    const [to, last] = [edges[index + 1]?.at ?? edge.at, flat.at(-1)];
    if (!kind || to === edge.at) continue;
    if (last?.kind === kind && last.to === edge.at) last.to = to;
    else flat.push({ kind, from: edge.at, to });
  }
  return flat;
}

export const timeIn = (spans: Span[], ...kinds: SpanKind[]): number =>
  spans.reduce((sum, { kind, from, to }) => sum + (kinds.includes(kind) ? to - from : 0), 0);
