import type { Context, Feature } from '../../engine/types';
import { day, excerpt, minute, second } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { checkBackNow, wakeUp } from '../../prompts/night';
import { hold, release } from '../../run/agenda/holds';
import { say, undelivered } from '../../run/agenda/outbox';
import { hasTurnPending, holdsOn, isParked, next as nextUp } from '../../run/agenda/rules';
import { ask, withdraw } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { finiteBackground } from '../../run/turn/selectors';
import { currentContext } from '../../run/usage/selectors';
import { offer, offerId, promisedWait } from './offer';
import { commands, type Watcher, type Watchers } from './state';
import { preferredWaking, wakingNow } from './waking';

const source = 'watcher';
const maxPending = 50;
const farthestDays = 60;

const hasEnded = ({ run: { process } }: Context): boolean =>
  process.phase === 'exited' && process.restartAt === undefined;

function find(state: Watchers, id: string): Watcher {
  const watcher = state.pending.find((pending) => pending.id === id);
  if (!watcher) throw new Refusal(phrase('There is no wake-up with the id {{id}}.', { id }));
  return watcher;
}

function remove(state: Watchers, { id }: Watcher): void {
  state.pending = state.pending.filter((pending) => pending.id !== id);
}

function withdrawOffer(state: Watchers, ctx: Context): void {
  if (state.offeredMs !== undefined) withdraw(ctx, offerId);
  state.offeredMs = undefined;
}

function fire(state: Watchers, watcher: Watcher, ctx: Context): void {
  const waking = wakingNow(ctx.run, watcher, ctx.now);
  remove(state, watcher);
  state.last = { ...waking, at: ctx.now };
  if (waking.how === 'fresh') renew(ctx, { cause: 'wake-up', notes: 'reuse', context: 'fresh' });
  else if (ctx.run.process.phase === 'interrupted') ctx.emit({ type: 'run.resume' });
  say(ctx, { id: watcher.id, source, purpose: 'wake-up', text: wakeUp(watcher.message), when: 'soon' });
  ctx.record({ kind: 'wake', ...waking, excerpt: excerpt(watcher.message) });
}

function publishWakeUp(next: Watcher | undefined, ctx: Context): void {
  const due = next && { at: next.at, wantsFreshContext: next.wake === 'fresh' };
  const known = ctx.run.agenda.wakeUp;
  if (due?.at !== known?.at || due?.wantsFreshContext !== known?.wantsFreshContext)
    ctx.emit({ type: 'agenda.schedule', wakeUp: due });
}

function shouldPark(state: Watchers, ctx: Context): boolean {
  const { turn } = ctx.run;
  const isWaking = undelivered(ctx.run).some(({ purpose }) => purpose === 'wake-up');
  const isPrompted = Object.values(ctx.run.gates).some(({ request }) => request.type === 'prompt.submitted');
  return state.pending.length > 0 && !turn.current && !isWaking && !isPrompted;
}

function whileParked(state: Watchers, next: Watcher, ctx: Context): void {
  const { run } = ctx;
  if (nextUp(run).wait !== source || holdsOn(run).length > 1) return;
  if (state.askedForNotes || run.notes.coversWork || !currentContext(run)?.prompted) return;
  if (preferredWaking(run, next, next.at).how === 'warm') return;
  // Now, while the cache is warm: at the wake-up, writing them would cost what starting fresh is meant to save.
  state.askedForNotes = true;
  renew(ctx, { cause: 'wake-up', notes: 'write', context: 'keep' });
}

export const watchers: Feature<'watchers'> = {
  name: 'watchers',
  // A handoff that is due, or a budget that is spent, comes before parking.
  after: ['autopilot', 'budget'],
  initial: { pending: [] },
  commands,
  on: {
    'watcher.add'(state, { at, message, wake }, ctx) {
      if (hasEnded(ctx)) throw new Refusal(phrase('This run has ended. Resume it first.'));
      if (at < ctx.now - minute) throw new Refusal(phrase('That time has already passed.'));
      if (at > ctx.now + farthestDays * day)
        throw new Refusal(phrase('A wake-up can be at most {{n}} days away.', { n: farthestDays }));
      if (state.pending.length >= maxPending)
        throw new Refusal(phrase('A run can have at most {{n}} wake-ups.', { n: maxPending }));
      const watcher = { id: ctx.newId(), at, message: message.trim(), wake };
      state.pending = [...state.pending, watcher].toSorted((a, b) => a.at - b.at);
      withdrawOffer(state, ctx);
      ctx.persist('or-refuse');
    },
    'watcher.cancel'(state, { watcherId }, ctx) {
      remove(state, find(state, watcherId));
      ctx.persist('or-refuse');
    },
    'watcher.wakeNow': (state, { watcherId }, ctx) => fire(state, find(state, watcherId), ctx),
    'notes.verified'(state) {
      state.askedForNotes &&= undefined;
    },
    'turn.started'(state, _event, ctx) {
      if (!isRenewing(ctx.run)) state.askedForNotes &&= undefined;
      withdrawOffer(state, ctx);
    },
    'turn.ended'(state, { how, message }, ctx) {
      const { run } = ctx;
      const goesOn =
        state.pending.length > 0 || isRenewing(run) || hasTurnPending(run) || finiteBackground(run).length > 0;
      state.offeredMs = how === 'done' && !goesOn ? promisedWait(message) : undefined;
      if (state.offeredMs !== undefined) ask(ctx, offer(state.offeredMs));
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.topic !== offerId || option !== 'wake') return;
      ctx.emit({ type: 'watcher.add', at: ctx.now + (state.offeredMs ?? 0), message: checkBackNow, wake: 'cheaper' });
    },
    'agent.exited': (state, _event, ctx) => withdrawOffer(state, ctx),
    'app.restarted'(state, _event, ctx) {
      state.notBefore = state.pending.length > 0 ? ctx.now + 2 * second : undefined;
    },
    'app.quitting'(state, _event, ctx) {
      state.notBefore = ctx.now + minute;
    },
  },
  settle(state, ctx) {
    const [next] = state.pending;
    if (next && hasEnded(ctx)) {
      state.pending = [];
      return notify(ctx, 'warning', phrase('The run ended, so its wake-ups are cancelled.'));
    }
    const awaitsNotes = state.askedForNotes && isRenewing(ctx.run) && ctx.run.process.phase === 'running';
    if (next && ctx.reached(Math.max(next.at, state.notBefore ?? 0)) && !awaitsNotes) return fire(state, next, ctx);
    publishWakeUp(next, ctx);
    const parks = shouldPark(state, ctx);
    if (parks !== isParked(ctx.run)) (parks ? hold : release)(ctx, source);
    else if (next && parks) whileParked(state, next, ctx);
  },
  status: (run) =>
    isParked(run)
      ? { state: 'paused', activity: phrase('Waiting for a wake-up'), until: run.watchers.pending[0]?.at }
      : undefined,
};
