import type { JournalEntries, JournalEntry } from '@core/view';
import { useSyncExternalStore } from 'react';
import { call, reasonOf } from './call';
import { useMirror } from './mirror';
import { toast } from './toasts';

type Kind = keyof JournalEntries;
export type EntryOf<Kinds extends Kind> = Extract<JournalEntry, { kind: Kinds }>;

/** A busy run changes many times a second; its history is read at most this often. */
const pauseMs = 500;
/** What `useJournal` gives until the first read is in, so that a view can tell that from an empty history. */
export const unread: never[] = [];

/** Calls `onEntries` with all entries so far, whenever there are more. Returns a function that stops it. */
function follow(runId: string, kinds: Kind[], onEntries: (entries: JournalEntry[]) => void): () => void {
  let entries: JournalEntry[] = unread;
  let [from, stale, reading, stopped] = [0, true, false, false];

  async function catchUp(): Promise<void> {
    const pages: JournalEntry[][] = [];
    for (let more = true; more && !stopped;) {
      const page = await call('journal.read', { runId, from, kinds });
      if (page.entries.length > 0) pages.push(page.entries);
      [from, more] = [page.next, page.more];
    }
    if (stopped || (pages.length === 0 && entries !== unread)) return;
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

interface Feed {
  subscribe: (listener: () => void) => () => void;
  entries: () => JournalEntry[];
}

/** Views of the same kinds share one reading, which is let go with the last of them. */
function createFeed(runId: string, kinds: Kind[]): Feed {
  const listeners = new Set<() => void>();
  let entries: JournalEntry[] = unread;
  let stop: (() => void) | undefined;

  function publish(all: JournalEntry[]): void {
    entries = all;
    for (const listener of listeners) listener();
  }

  return {
    entries: () => entries,
    subscribe(listener) {
      listeners.add(listener);
      stop ??= follow(runId, kinds, publish);
      return () => {
        listeners.delete(listener);
        if (listeners.size > 0) return;
        stop?.();
        [stop, entries] = [undefined, unread];
      };
    },
  };
}

const feeds = new Map<string, Feed>();

function feedFor(runId: string, kinds: readonly Kind[]): Feed {
  const key = [runId, ...kinds].join(' ');
  const feed = feeds.get(key) ?? createFeed(runId, [...kinds]);
  feeds.set(key, feed);
  return feed;
}

/** A run's history of these kinds, oldest first, kept up to date. The array changes only when it grows. */
export function useJournal<Kinds extends Kind>(runId: string, kinds: readonly Kinds[]): EntryOf<Kinds>[] {
  const { subscribe, entries } = feedFor(runId, kinds);
  return useSyncExternalStore(subscribe, entries) as EntryOf<Kinds>[];
}
