import type { Context, Events } from '../../engine/types';
import { phrase } from '../../phrase';
import { continueFromNotes } from '../../prompts/handoff';
import { carryOn } from '../../run/agenda/carry-on';
import { renew } from '../../run/renewal/selectors';
import { finiteBackground } from '../../run/turn/selectors';
import { tokensAt } from '../../run/usage/threshold';
import { stepInChain, thresholdOf } from './chain';
import { choose } from './choices';
import type { Cascade } from './state';

/** With less to gain than this, rebuilding the cache only puts the handoff off by a few requests. */
const realRoom = 50_000;

/** The next step, if it can take over the conversation as it is. */
function stepWithRoom({ run, settings, world }: Context): number | undefined {
  const steps = settings['cascade.steps'];
  const index = (stepInChain(run, steps) ?? steps.length) + 1;
  const next = steps[index];
  // Background work would end with the process.
  if (next?.agent !== 'claude' || run.process.target.agent !== 'claude' || finiteBackground(run).length > 0)
    return undefined;
  const window = world.stepWindows?.[next.model];
  const limit = window && tokensAt(thresholdOf(settings, index), window);
  return limit && limit - (run.usage.tokens ?? limit) >= realRoom ? index : undefined;
}

/** Stops Autopilot's handoff at its notes. They bring the turn to an end, and are there should the next model fail. */
export function considerSwitch(state: Cascade, { cause }: Events['renewal.started'], ctx: Context): void {
  const { settings } = ctx;
  if (cause !== 'threshold' || !settings['cascade.inPlace'] || !settings['cascade.enabled']) return;
  if (stepWithRoom(ctx) === undefined) return;
  state.switching = true;
  ctx.emit({ type: 'renewal.stopAtNotes' });
}

/** If the room has gone meanwhile, Autopilot hands off as usual. */
export function switchInPlace(state: Cascade, { outcome }: Events['renewal.ended'], ctx: Context): void {
  if (!state.switching) return;
  state.switching = undefined;
  const index = stepWithRoom(ctx);
  const { last, path = '' } = ctx.run.notes;
  if (outcome !== 'notes-only' || !last || index === undefined || !ctx.settings['cascade.enabled']) return;
  const reason = phrase('The step before it reached its threshold, and this one has room for the conversation.');
  const target = choose(state, index, reason, ctx, { inPlace: true });
  renew(ctx, { cause: 'cascade', notes: 'none', context: 'keep', target });
  // Should this model be refused, the step after it starts from the notes.
  const text = continueFromNotes({
    instructions: ctx.run.instructions,
    path,
    notes: last.text,
    stillRunning: [],
  });
  state.unanswered = [{ id: ctx.newId(), text, when: 'idle' }];
  if (last.status === 'continue') carryOn(ctx, 'cascade');
}
