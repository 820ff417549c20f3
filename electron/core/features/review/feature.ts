import { z } from 'zod';
import type { Feature, InputsOf } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import { changeReverted, remarks, reviewComments, revertUndone } from '../../prompts/review';
import { say } from '../../run/agenda/outbox';
import { maxTextLength } from '../../run/inbox/feature';

const comment = z.object({
  id: z.string(),
  path: z.string(),
  side: z.enum(['old', 'new']),
  line: z.int().positive(),
  lastLine: z.int().positive(),
  /** The first of those lines, as they were drawn. */
  quote: z.array(z.string()),
  commit: z.string().optional(),
  text: z.string().trim().min(1),
});
export type Comment = z.output<typeof comment>;

const commands = {
  /** Replaces a comment with the same id. */
  'review.comment': { input: z.object({ comment }) },
  'review.uncomment': { input: z.object({ id: z.string() }) },
  'review.mark': { input: z.object({ version: z.string(), isViewed: z.boolean() }) },
  'review.look': { input: z.object({ upTo: z.number() }) },
};

interface Review {
  /** Not sent yet. */
  comments: Comment[];
  /** Versions of files, oldest mark first. */
  viewed: string[];
  /** The time of the newest checkpoint that the user has been shown. */
  lookedUpTo?: number;
}

declare module '../../engine/types' {
  interface Slices {
    review: Review;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    'review.submitted': object;
    /** With `line`, only the hunk there. */
    'review.reverted': { paths: string[]; line?: number };
    'review.undone': { paths: string[] };
  }
}

const source = 'review';
const maxMarks = 10_000;

/** What the user has seen of a run's changes, and what they have to say about them. */
export const review: Feature<'review'> = {
  name: 'review',
  initial: { comments: [], viewed: [] },
  commands,
  on: {
    'review.comment'(state, { comment: given }, ctx) {
      const index = state.comments.findIndex(({ id }) => id === given.id);
      const comments = index < 0 ? [...state.comments, given] : state.comments.with(index, given);
      if (reviewComments(comments).length > maxTextLength)
        throw new Refusal(phrase('That is more than one message can hold. Shorten it, or send the others first.'));
      state.comments = comments;
      ctx.persist();
    },
    'review.uncomment'(state, { id }, ctx) {
      state.comments = state.comments.filter((other) => other.id !== id);
      ctx.persist();
    },
    'review.mark'(state, { version, isViewed }, ctx) {
      const others = state.viewed.filter((other) => other !== version);
      state.viewed = isViewed ? [...others, version].slice(-maxMarks) : others;
      ctx.persist();
    },
    'review.look'(state, { upTo }, ctx) {
      state.lookedUpTo = Math.max(upTo, state.lookedUpTo ?? 0);
      ctx.persist();
    },
    // The comments leave and the message is queued in one saved step, so a crash neither loses nor repeats them.
    'review.submitted'(state, _event, ctx) {
      const { comments } = state;
      if (comments.length === 0) return;
      say(ctx, {
        source,
        purpose: 'prompt',
        when: 'soon',
        text: reviewComments(comments),
        usersWords: remarks(comments),
      });
      state.comments = [];
    },
    'review.reverted'(_state, { paths, line }, ctx) {
      say(ctx, { source, purpose: 'notice', when: 'along', text: changeReverted(paths, line) });
    },
    'review.undone'(_state, { paths }, ctx) {
      say(ctx, { source, purpose: 'notice', when: 'along', text: revertUndone(paths) });
    },
  },
};
