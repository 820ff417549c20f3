import type { JournalEntry, Run } from '../../engine/types';

type CallEntry = Extract<JournalEntry, { kind: 'tool' }>;

/** A call that is left for approval is refused for the moment too, but it is denied only once the user declines it. */
export function deniedCalls({ away }: Run, entries: JournalEntry[]): CallEntry[] {
  const verdicts = entries.filter((entry) => entry.kind === 'verdict');
  const outcomes = new Map(verdicts.map(({ callId, outcome }) => [callId, outcome]));
  const left = [...verdicts.filter(({ outcome }) => outcome === 'filed'), ...away.filed.map(({ matter }) => matter)];
  // A repeat of a call that waits gets no verdict of its own.
  const wasLeft = ({ id, summary }: CallEntry): boolean =>
    left.some((matter) => (outcomes.has(id) ? matter.callId === id : matter.summary === summary));
  return entries
    .filter((entry) => entry.kind === 'tool')
    .filter((call) => call.outcome === 'refused' && (!wasLeft(call) || outcomes.get(call.id) === 'declined'));
}
