import type { Context, Events } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { ask, withdraw } from '../../run/inbox/feature';
import { skip } from './choices';
import type { Cascade, Trial } from './state';

export const consentQuestion = 'cascade-consent';
const by = 'cascade';

/** Sends a launch to the step on trial. Gemini CLI is looked at first. */
export function steerLaunch(trial: Trial, gate: string, ctx: Context): void {
  const { agent, model } = trial;
  ctx.emit({ type: 'gate.amend', gate, agent, model });
  if (agent === 'claude') return;
  trial.gate = gate;
  ctx.emit({ type: 'gate.hold', gate, by });
  ctx.effect({ type: 'gemini.inspect', gate });
}

/** Lets the held launch go ahead: as it is or, given a cause, with the next step. */
export function releaseLaunch(state: Cascade, ctx: Context, cause?: Phrase): void {
  const { trial } = state;
  const gate = trial?.gate;
  if (!trial || !gate) return;
  trial.gate = undefined;
  withdraw(ctx, consentQuestion);
  ctx.emit({ type: 'gate.release', gate, by });
  if (!cause) return;
  skip(state, trial, cause, ctx);
  if (state.trial) steerLaunch(state.trial, gate, ctx);
}

export function judgeGemini(
  state: Cascade,
  { gate, missing, unguarded }: Events['gemini.inspected'],
  ctx: Context,
): void {
  if (state.trial?.gate !== gate) return;
  state.unguarded = unguarded;
  if (missing || !unguarded || state.consented) return releaseLaunch(state, ctx, missing);
  ask(ctx, {
    id: consentQuestion,
    topic: consentQuestion,
    kind: 'confirmation',
    gate,
    unattended: 'unguarded-step',
    title: phrase('Run {{model}} without Guardrails?', { model: state.trial.model ?? 'Gemini' }),
    detail: phrase('{{cause}} Sentinel could not check or stop its commands. Your answer holds for this run.', {
      cause: unguarded,
    }),
    options: [
      { id: 'skip', label: phrase('Skip this step'), tone: 'primary' },
      { id: 'unguarded', label: phrase('Run unguarded'), tone: 'danger' },
    ],
  });
}
