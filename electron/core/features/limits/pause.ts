import type { Context } from '../../engine/types';
import type { Phrase } from '../../phrase';

export type PauseCause = 'limit' | 'budget' | 'watcher';

declare module '../../engine/types' {
  interface JournalEntries {
    /** Written when the pause is over. */
    pause: { cause: PauseCause; startedAt: number };
  }
}

export const pause = (ctx: Context, cause: PauseCause): void => {
  ctx.emit({ type: 'outbox.hold', by: cause });
  ctx.persist();
};

export function unpause(ctx: Context, cause: PauseCause, startedAt: number): void {
  ctx.emit({ type: 'outbox.release', by: cause });
  if (ctx.now > startedAt) ctx.record({ kind: 'pause', cause, startedAt });
  ctx.persist();
}

/** A notification alone: a pause has its own banner, which goes when the pause does. */
export const announcePause = (ctx: Context, text: Phrase): void =>
  ctx.effect({ type: 'notice.show', notice: { id: ctx.newId(), at: ctx.now, kind: 'warning', text } });
