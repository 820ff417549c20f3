import type { Feature } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase, Refusal, verbatim } from '../../phrase';
import { decisionAnswered, decisionDismissed } from '../../prompts/missions';
import { say } from '../../run/agenda/outbox';
import { ask, type InboxOption } from '../../run/inbox/feature';

export interface Decision {
  /** Unique across runs; also the id of its inbox item. */
  id: string;
  question: string;
  options: string[];
  context?: string;
  /** One of the options, or other advice. */
  recommended?: string;
  askedAt: number;
}

declare module '../../engine/types' {
  interface Slices {
    decisions: { open: Decision[] };
  }
  interface Events {
    'decision.request': { decision: Omit<Decision, 'askedAt'> };
  }
  interface JournalEntries {
    /** One entry when it is asked, and one with the answer. */
    decision: { id: string; question: string; answer?: string };
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    /** Resolves to the answer as it was understood. */
    'decision.answer'(input: { id: string; answer: string }): string;
  }
}

const topic = 'decision';
const maxOpen = 50;

/** The inbox option that carries an answer in the user's own words. */
export const ownWords = 'text';
export const optionId = (index: number): string => String(index + 1);

function inboxOptions({ options, recommended }: Omit<Decision, 'askedAt'>): InboxOption[] {
  const offered = options.map((option, index): InboxOption => ({
    id: optionId(index),
    label: option === recommended ? phrase('{{option}} (recommended)', { option }) : verbatim(option),
    tone: option === recommended ? 'primary' : undefined,
  }));
  return [
    ...offered,
    { id: 'dismiss', label: phrase('Dismiss') },
    { id: ownWords, label: phrase('Answer'), text: 'required' },
  ];
}

export const decisions: Feature<'decisions'> = {
  name: 'decisions',
  initial: { open: [] },
  on: {
    'decision.request'(state, { decision }, ctx) {
      if (state.open.length >= maxOpen)
        throw new Refusal(phrase('{{n}} decisions are already waiting.', { n: maxOpen }));
      const { id, question, options, context, recommended } = decision;
      const advice = recommended && !options.includes(recommended);
      const detail = advice
        ? phrase('{{context}} Recommended: {{recommended}}', { context: context ?? '', recommended })
        : context
          ? verbatim(context)
          : undefined;
      state.open.push({ ...decision, askedAt: ctx.now });
      ask(ctx, { id, topic, kind: 'decision', title: verbatim(question), detail, options: inboxOptions(decision) });
      ctx.record({ kind: 'decision', id, question });
      ctx.persist('or-refuse');
    },
    'inbox.answered'(state, { item, option, text }, ctx) {
      const decision = state.open.find(({ id }) => item.topic === topic && id === item.id);
      if (!decision) return;
      const { id, question, options } = decision;
      state.open = state.open.filter((other) => other.id !== id);
      ctx.persist('or-refuse');
      const answer = option === ownWords ? text : options[Number(option) - 1];
      if (answer === undefined)
        return say(ctx, { source: topic, purpose: 'answer', text: decisionDismissed(decision), when: 'along' });
      say(ctx, { source: topic, purpose: 'answer', text: decisionAnswered(decision, answer), when: 'soon' });
      ctx.record({ kind: 'decision', id, question, answer: excerpt(answer, 2000) });
    },
  },
};
