import { z } from 'zod';
import type { Context, Feature, InputsOf } from '../../engine/types';
import { excerpt } from '../../format';
import { english, type Phrase, phrase } from '../../phrase';

/** Each kind but `info` is a native notification with its own switch in the settings. */
export type NoticeKind = 'handoff' | 'turnDone' | 'warning' | 'report' | 'info';

export interface Notice {
  id: string;
  at: number;
  kind: NoticeKind;
  text: Phrase;
}

const maxWarnings = 5;

const commands = { 'notice.dismiss': { input: z.object({ noticeId: z.string() }) } };

declare module '../../engine/types' {
  interface Slices {
    /** Warnings stay in view until they are dismissed; all notices go to the history. */
    notices: { warnings: Notice[] };
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    'notice.raise': { kind: NoticeKind; text: Phrase };
  }
  interface Effects {
    'notice.show': { notice: Notice };
    'log.error': { message: string };
  }
  interface JournalEntries {
    notice: { level: NoticeKind; text: Phrase };
  }
}

export const notify = (ctx: Context, kind: NoticeKind, text: Phrase): void =>
  ctx.emit({ type: 'notice.raise', kind, text });

export const notices: Feature<'notices'> = {
  name: 'notices',
  initial: { warnings: [] },
  commands,
  on: {
    'notice.raise'(state, { kind, text }, ctx) {
      if (state.warnings.some((shown) => english(shown.text) === english(text))) return;
      const notice = { id: ctx.newId(), at: ctx.now, kind, text };
      if (kind === 'warning') state.warnings = [...state.warnings, notice].slice(-maxWarnings);
      ctx.effect({ type: 'notice.show', notice });
      ctx.record({ kind: 'notice', level: kind, text });
    },
    'notice.dismiss'(state, { noticeId }) {
      state.warnings = state.warnings.filter(({ id }) => id !== noticeId);
    },
    'feature.failed'(_state, { feature, error }, ctx) {
      ctx.effect({ type: 'log.error', message: `${feature}: ${error}` });
      const cause = excerpt(error.split('\n')[0] ?? '');
      notify(
        ctx,
        'warning',
        phrase('Sentinel hit an error in {{feature}} and stood aside: {{cause}}', { feature, cause }),
      );
    },
  },
};

/** A notification alone: a pause has its own banner, which goes when the pause does. */
export const announcePause = (ctx: Context, text: Phrase): void =>
  ctx.effect({ type: 'notice.show', notice: { id: ctx.newId(), at: ctx.now, kind: 'warning', text } });
