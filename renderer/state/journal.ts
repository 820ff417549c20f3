import type { JournalEntries, JournalEntry } from '@core/run/types';
import { useEffect, useState } from 'react';
import { call, reasonOf } from './call';
import { useMirror } from './mirror';
import { toast } from './toasts';

type Kind = keyof JournalEntries;
export type EntryOf<Kinds extends Kind> = Extract<JournalEntry, { kind: Kinds }>;

/** A busy run changes many times a second; its history is read at most this often. */
const pauseMs = 500;
const none: never[] = [];

/** Calls `onEntries` with all entries so far, whenever there are more. Returns a function that stops it. */
function follow(runId: string, kinds: Kind[], onEntries: (entries: JournalEntry[]) => void): () => void {
  let entries: JournalEntry[] = [];
  let [from, stale, reading, stopped] = [0, true, false, false];

  async function catchUp(): Promise<void> {
    const pages: JournalEntry[][] = [];
    for (let more = true; more && !stopped;) {
      const page = await call('journal.read', { runId, from, kinds });
      if (page.entries.length > 0) pages.push(page.entries);
      [from, more] = [page.next, page.more];
    }
    if (stopped || pages.length === 0) return;
    entries = entries.concat(...pages);
    onEntries(entries);
  }

  async function read(): Promise<void> {
    if (reading) return;
    reading = true;
    while (stale && !stopped && !document.hidden) {
      stale = false;
      await catchUp().catch((error: unknown) => toast(reasonOf(error), 'danger'));
      await new Promise((resume) => setTimeout(resume, pauseMs));
    }
    reading = false;
  }

  const wake = () => void read();
  const unsubscribe = useMirror.subscribe((now, before) => {
    stale ||= now.runs[runId] !== before.runs[runId];
    wake();
  });
  document.addEventListener('visibilitychange', wake);
  wake();
  return () => {
    stopped = true;
    unsubscribe();
    document.removeEventListener('visibilitychange', wake);
  };
}

/** A run's history of these kinds, oldest first, kept up to date. The array changes only when it grows. */
export function useJournal<Kinds extends Kind>(runId: string, kinds: readonly Kinds[]): EntryOf<Kinds>[] {
  const wanted = kinds.join(' ');
  const [read, setRead] = useState<{ runId: string; wanted: string; entries: JournalEntry[] }>();
  useEffect(
    () => follow(runId, wanted.split(' ') as Kind[], (entries) => setRead({ runId, wanted, entries })),
    [runId, wanted],
  );
  return read?.runId === runId && read.wanted === wanted ? (read.entries as EntryOf<Kinds>[]) : none;
}
