import { z } from 'zod';
import type { Context, Feature, InputsOf } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { missionInMidTurn } from '../../prompts/missions';
import { isOnItsWay, type Message, say, undelivered } from '../../run/agenda/outbox';
import { maxTextLength } from '../../run/inbox/feature';
import { currentStep } from '../../run/milestones/steps';
import { renew } from '../../run/renewal/selectors';
import { isIdle } from '../../run/turn/selectors';
import { type Mission, type Queue, type Timing, timings } from './state';
import { dueMission, lacksItsContext, source } from './timing';

const maxItems = 200;
const maxTotalLength = 1_000_000;

const itemId = z.string().trim().min(1).max(40);
const timing = z.enum(timings).optional();

const commands = {
  /** A caller that needs to know the item's id chooses it. */
  'queue.add': { input: z.object({ text: z.string(), when: timing, itemId: itemId.optional() }), cli: true },
  'queue.edit': { input: z.object({ itemId, text: z.string().optional(), when: timing }) },
  'queue.move': { input: z.object({ itemId, to: z.int().min(0) }) },
  'queue.sendNow': { input: z.object({ itemId }) },
  'queue.remove': { input: z.object({ itemId }), cli: true },
} as const;

declare module '../../engine/types' {
  interface Slices {
    queue: Queue;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface JournalEntries {
    mission: { id: string; excerpt: string };
  }
}

function accepted(typed: string, others: Mission[]): string {
  const text = typed.replaceAll('\r\n', '\n').trim();
  if (!text) throw new Refusal(phrase('There is no text to queue.'));
  if (text.length > maxTextLength)
    throw new Refusal(phrase('A queued message can have at most {{n}} characters.', { n: maxTextLength }));
  const total = others.reduce((sum, item) => sum + item.text.length, text.length);
  if (others.length >= maxItems || total > maxTotalLength) {
    throw new Refusal(phrase('The queue is full: it holds {{n}} messages, or a million characters.', { n: maxItems }));
  }
  return text;
}

const timed = (when: Timing, { run }: Context): Pick<Mission, 'when' | 'milestone' | 'context' | 'rushed'> => ({
  when,
  milestone: when === 'milestone' ? currentStep(run.milestones.steps)?.id : undefined,
  context: undefined,
  rushed: undefined,
});

const allBut = ({ items }: Queue, id: string): Mission[] => items.filter((item) => item.id !== id);

function changeable(state: Queue, id: string, ctx: Context): Mission {
  const item = state.items.find((queued) => queued.id === id);
  if (!item) throw new Refusal(phrase('The queue has no message {{id}}. It may have been sent.', { id }));
  if (isOnItsWay(ctx.run, id)) throw new Refusal(phrase('That message is already on its way.'));
  ctx.persist('or-refuse');
  return item;
}

function messageFor({ id, text, rushed = false }: Mission, { run }: Context): Message {
  const base = { id, source, usersWords: text, purpose: rushed ? 'rushed' : 'work' } as const;
  return isIdle(run) ? { ...base, text, when: 'idle' } : { ...base, text: missionInMidTurn(text), when: 'soon' };
}

/** Keeps in the outbox the one item that is due and no other, so that every item can be changed until it is sent. */
function offer(state: Queue, ctx: Context): void {
  const { run } = ctx;
  if (state.handed && !run.outbox.unanswered.some(({ message }) => message.id === state.handed?.id))
    state.handed = undefined;
  const due = state.items.length > 0 ? dueMission(state, run, (deadline) => ctx.reached(deadline)) : undefined;
  if (due && lacksItsContext(due, run)) {
    due.context = 'asked';
    return ctx.emit({ type: 'handoff.suggested', cause: 'queue' });
  }
  const wanted = due && messageFor(due, ctx);
  const offered = undelivered(run).filter((message) => message.source === source && !isOnItsWay(run, message.id));
  for (const { id } of offered) if (id !== wanted?.id) ctx.emit({ type: 'outbox.retract', id });
  const isWanted = ({ id, text, purpose }: Message): boolean =>
    id === wanted?.id && text === wanted.text && purpose === wanted.purpose;
  if (wanted && !offered.some(isWanted)) say(ctx, wanted);
}

export const queue: Feature<'queue'> = {
  name: 'queue',
  // Work is offered once it is known that the run may go on, and in which context.
  after: ['autopilot', 'budget', 'limits', 'watchers'],
  initial: { items: [] },
  commands,
  on: {
    'queue.add'(state, { text, when = 'turn', itemId: chosen }, ctx) {
      const id = chosen ?? ctx.newId();
      if ([...state.items, state.handed].some((item) => item?.id === id))
        throw new Refusal(phrase('That message is already queued.'));
      state.items.push({ id, text: accepted(text, state.items), addedAt: ctx.now, ...timed(when, ctx) });
      ctx.persist('or-refuse');
    },
    'queue.edit'(state, { itemId: id, text, when }, ctx) {
      const item = changeable(state, id, ctx);
      if (text !== undefined) item.text = accepted(text, allBut(state, id));
      if (!when || when === item.when) return;
      state.items = state.items.map((other) => (other === item ? { ...item, ...timed(when, ctx) } : other));
    },
    'queue.move'(state, { itemId: id, to }, ctx) {
      state.items = allBut(state, id).toSpliced(to, 0, changeable(state, id, ctx));
    },
    'queue.sendNow'(state, { itemId: id }, ctx) {
      changeable(state, id, ctx).rushed = true;
      state.stopped = undefined;
    },
    'queue.remove'(state, { itemId: id }, ctx) {
      changeable(state, id, ctx);
      state.items = allBut(state, id);
    },
    'outbox.cancel'(state, { id }) {
      state.items = allBut(state, id);
    },
    'message.delivered'(state, { message }, ctx) {
      const item = state.items.find(({ id }) => id === message.id);
      if (!item) return;
      state.items = allBut(state, item.id);
      state.handed = item;
      if (!item.returned) ctx.record({ kind: 'mission', id: item.id, excerpt: excerpt(item.text, 300) });
    },
    'message.returned'(state, { message }) {
      if (state.handed?.id !== message.id) return;
      state.items.unshift({ ...state.handed, returned: true });
      state.handed = undefined;
    },
    'turn.started'(state, { origin }) {
      if (origin === 'user' || state.stopped === 'failed') state.stopped = undefined;
    },
    'turn.ended'(state, { how }, ctx) {
      if (how === 'interrupted') state.stopped = how;
      else if (how === 'failed') state.stopped ??= how;
      // Ahead of `settle`, so that the user is not told of a finished turn when more work follows.
      else if (how === 'done') offer(state, ctx);
    },
    'run.resume'(state) {
      state.stopped = undefined;
    },
    'context.changed'(state, { forgets }) {
      if (!forgets) return;
      for (const item of state.items) if (item.when === 'context') item.context = 'fresh';
    },
    'renewal.ended'(state, { outcome }, ctx) {
      // The notes left nothing to do, so no fresh context follows by itself, and the full one is no place for new work.
      if (outcome === 'done' && state.items.length > 0)
        renew(ctx, { cause: 'queue', notes: 'reuse', context: 'fresh' });
    },
  },
  settle: offer,
};
