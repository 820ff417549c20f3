import type { Context, Run } from '../../engine/types';
import { hour } from '../../format';
import type { Phrase } from '../../phrase';
import { dialogTopic } from '../dialogs/feature';
import type { InboxItem } from '../inbox/feature';
import { type NoticeKind, notify } from '../notices/feature';

declare module '../../engine/types' {
  interface JournalEntries {
    /** What Sentinel did about a run that stood still, or to its processes. */
    rescue: { text: Phrase };
  }
}

/** Of the questions that say that Sentinel has no move left. */
export const stuckTopic = 'stuck';

/** Each kind of move is capped within this time. */
export const rescueMemory = 3 * hour;

export function tellOfRescue(ctx: Context, text: Phrase, kind: NoticeKind = 'info'): void {
  ctx.record({ kind: 'rescue', text });
  notify(ctx, kind, text);
}

/** The question that says why the run cannot go on by itself. */
export const whyStuck = ({ inbox }: Run): InboxItem | undefined =>
  inbox.items.find(({ id, topic }) => topic === stuckTopic || id === dialogTopic);
