import type { Context, Events } from '../../engine/types';
import { phrase } from '../../phrase';
import { carryOnInPlace } from '../../prompts/cascade';
import { continueFromNotes } from '../../prompts/handoff';
import { say } from '../../run/outbox/feature';
import { finiteBackground } from '../../run/turn/selectors';
import { thresholdTokens, tokensAt } from '../autopilot/threshold';
import { currentStep, thresholdOf } from './chain';
import { choose } from './choices';
import { carryOnId, type Cascade } from './state';

/** With less to gain than this, rebuilding the cache only puts the handoff off by a few requests. */
const realRoom = 50_000;

/** The next step, if it can take over the conversation as it is. */
function stepWithRoom({ run, settings, world }: Context): number | undefined {
  const steps = settings['cascade.steps'];
  const index = (currentStep(run, steps) ?? steps.length) + 1;
  const next = steps[index];
  // Background work would end with the process.
  if (next?.agent !== 'claude' || run.process.target.agent !== 'claude' || finiteBackground(run).length > 0)
    return undefined;
  const window = world.stepWindows?.[next.model];
  const limit = window && tokensAt(thresholdOf(settings, index), window);
  return limit && limit - (run.usage.tokens ?? limit) >= realRoom ? index : undefined;
}

/** Gets ahead of Autopilot. The notes bring the turn to an end, and are there should the next model fail. */
export function considerSwitch(state: Cascade, ctx: Context): void {
  const { run, settings } = ctx;
  if (!settings['cascade.inPlace'] || !settings['cascade.enabled']) return;
  if (run.autopilot.handoff || run.autopilot.resting || run.process.phase !== 'running') return;
  if ((run.usage.tokens ?? 0) < (thresholdTokens(run, settings) ?? Infinity) || stepWithRoom(ctx) === undefined) return;
  state.switching = true;
  ctx.emit({ type: 'handoff.start', notesOnly: true });
}

/** If the room has gone meanwhile, Autopilot hands off as usual. */
export function switchInPlace(state: Cascade, { outcome }: Events['handoff.ended'], ctx: Context): void {
  if (!state.switching) return;
  state.switching = undefined;
  const index = stepWithRoom(ctx);
  const { last } = ctx.run.notes;
  if (outcome !== 'notes-only' || !last || index === undefined || !ctx.settings['cascade.enabled']) return;
  const reason = phrase('The step before it reached its threshold, and this one has room for the conversation.');
  ctx.emit({ type: 'process.relaunch', ...choose(state, index, reason, ctx, { inPlace: true }), fresh: false });
  // Should this model be refused, the step after it starts from the notes.
  const text = continueFromNotes({
    objective: ctx.run.turn.objective,
    path: last.path,
    notes: last.text,
    stillRunning: [],
  });
  state.unanswered = [{ id: ctx.newId(), text, when: 'idle' }];
  if (last.status === 'continue')
    say(ctx, { id: carryOnId, source: 'cascade', text: carryOnInPlace, when: 'idle', first: true });
}
