import { z } from 'zod';
import type { Context, Feature, InputsOf, Slices } from '../../engine/types';
import { excerpt } from '../../format';
import { type Phrase, phrase, Refusal } from '../../phrase';
import { notify } from '../notices/feature';
import { answerIn, type Situation } from './unattended';

export interface InboxOption {
  /** `allow` and `deny` are the ones that hotkeys and notification buttons press. */
  id: string;
  label: Phrase;
  tone?: 'primary' | 'danger';
  /** Offers a text box, whose words come back with the answer. */
  text?: 'optional' | 'required';
}

export interface Question {
  id: string;
  /** Tells the asking feature which of its questions was answered. */
  topic: string;
  kind: 'approval' | 'confirmation' | 'decision' | 'attention';
  title: Phrase;
  detail?: Phrase;
  /** A command or a message, shown whole, with its deciding part marked. */
  quote?: { text: string; span?: { start: number; end: number } };
  options: InboxOption[];
  /** The item is withdrawn when this gate closes. */
  gate?: string;
  /** Whether the run stands still until the answer. Always so with a gate. */
  blocking?: boolean;
  /** Its row among the answers that are given while the user is away. */
  unattended?: Situation;
}

export interface InboxItem extends Question {
  askedAt: number;
  /** Counts the run's askings, since ids are reused. An item that was stored without one has none. */
  serial?: number;
}

/** What the history keeps of an answer that was given out of sight of the card. */
interface PhoneAnswer {
  label: Phrase;
  quote?: string;
}

interface Answer {
  answer?: string;
  fromPhone?: PhoneAnswer;
}

export const maxTextLength = 200_000;

const commands = {
  'inbox.answer': {
    input: z.object({ itemId: z.string(), option: z.string(), text: z.string().max(maxTextLength).optional() }),
  },
};

declare module '../../engine/types' {
  interface Slices {
    inbox: { items: InboxItem[]; askings: number };
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    /** Replaces an open question with the same id. */
    'inbox.ask': { question: Question };
    /** Changes an open question, which keeps its place and its age. */
    'inbox.reword': Pick<Question, 'id' | 'detail' | 'options'>;
    'inbox.withdraw': { id: string };
    /** Holds for one asking alone, as `askingOf` names it. No command leads here. */
    'inbox.answerFromPhone': { asking: string; option: string };
    'inbox.answered': { item: InboxItem; option: string; text?: string; isUnattended?: true };
  }
  interface JournalEntries {
    question: { topic: string; title: Phrase; askedAt: number; blocking: boolean } & Answer;
  }
}

export const isBlocking = (item: InboxItem): boolean => item.blocking === true || item.gate !== undefined;

/** Tells one asking from the next, also of the same question in the same instant. */
export const askingOf = ({ id, askedAt, serial = 0 }: InboxItem): string => `${id}/${askedAt}/${serial}`;

function remove(state: Slices['inbox'], item: InboxItem, ctx: Context, answer?: Answer): void {
  state.items = state.items.filter(({ id }) => id !== item.id);
  const { topic, title, askedAt } = item;
  ctx.record({ kind: 'question', topic, title, askedAt, blocking: isBlocking(item), ...answer });
}

function requireOpen(item: InboxItem | undefined): InboxItem {
  if (!item) throw new Refusal(phrase('That question is no longer open.'));
  return item;
}

function requireOption(item: InboxItem, option: string, text?: string): InboxOption {
  const chosen = item.options.find(({ id }) => id === option);
  if (!chosen) throw new Refusal(phrase('That is not one of the answers.'));
  if (chosen.text === 'required' && !text) throw new Refusal(phrase('This answer needs some text.'));
  return chosen;
}

/** All that waits for the user. Cards, notifications, the tray and hotkeys are views of it. */
export const inbox: Feature<'inbox'> = {
  name: 'inbox',
  initial: { items: [], askings: 0 },
  commands,
  on: {
    'inbox.ask'(state, { question }, ctx) {
      state.askings += 1;
      const item = { ...question, askedAt: ctx.now, serial: state.askings };
      state.items = [...state.items.filter(({ id }) => id !== question.id), item];
      ctx.persist();
    },
    'inbox.reword'(state, { id, detail, options }) {
      state.items = state.items.map((item) => (item.id === id ? { ...item, detail, options } : item));
    },
    'inbox.withdraw'(state, { id }, ctx) {
      const item = state.items.find((open) => open.id === id);
      if (item) remove(state, item, ctx);
    },
    'gate.closed'(state, { request }, ctx) {
      for (const item of state.items.filter(({ gate }) => gate === request.gate)) remove(state, item, ctx);
    },
    'inbox.answer'(state, { itemId, option, text }, ctx) {
      const item = requireOpen(state.items.find(({ id }) => id === itemId));
      const words = text?.trim() || undefined;
      requireOption(item, option, words);
      remove(state, item, ctx, { answer: option });
      ctx.emit({ type: 'inbox.answered', item, option, text: words });
      ctx.persist();
    },
    'inbox.answerFromPhone'(state, { asking, option }, ctx) {
      const item = requireOpen(state.items.find((open) => askingOf(open) === asking));
      const { label } = requireOption(item, option);
      const quote = item.quote && excerpt(item.quote.text, 200);
      remove(state, item, ctx, { answer: option, fromPhone: { label, quote } });
      ctx.emit({ type: 'inbox.answered', item, option });
      ctx.persist();
    },
  },
  settle(state, ctx) {
    if (!ctx.world.away) return;
    for (const item of state.items) {
      if (!item.unattended) continue;
      const {
        after,
        option = item.options.find(({ tone }) => tone === 'primary')?.id,
        warning,
      } = answerIn(item.unattended);
      if (!option || !ctx.reached(item.askedAt + after)) continue;
      // One that is answered as it is asked has kept nobody waiting, and is no part of the history.
      if (item.askedAt === ctx.now) state.items = state.items.filter((other) => other !== item);
      else remove(state, item, ctx);
      ctx.emit({ type: 'inbox.answered', item, option, isUnattended: true });
      if (warning) notify(ctx, 'warning', warning);
      return;
    }
  },
  status: (run) =>
    run.inbox.items.some(isBlocking) ? { state: 'needs-you', activity: phrase('Waiting for you') } : undefined,
};

export const ask = (ctx: Context, question: Question): void => ctx.emit({ type: 'inbox.ask', question });
export const withdraw = (ctx: Context, id: string): void => ctx.emit({ type: 'inbox.withdraw', id });
