import type { Context } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { retractCarryOn } from '../../run/agenda/carry-on';
import { notify } from '../../run/notices/feature';
import type { LaunchOptions, Target } from '../../run/process/feature';
import { renew } from '../../run/renewal/selectors';
import { findStep, stepAfter } from './chain';
import type { Cascade, Trial } from './state';

/** Claude Code's own name for the model that it would pick. */
const ownChoice: Target = { agent: 'claude', model: 'default' };

/** Puts a step on trial, and returns what to launch. */
export function choose(
  state: Cascade,
  index: number,
  reason: Phrase,
  ctx: Context,
  { passed = [], inPlace }: { passed?: number[]; inPlace?: boolean } = {},
): Target {
  const { agent, model } = ctx.settings['cascade.steps'][index] ?? ownChoice;
  state.step = index;
  state.trial = { agent, model, passed, stage: 'chosen' };
  ctx.record({ kind: 'cascade', choice: inPlace ? 'in-place' : 'step', agent, model, reason });
  ctx.persist();
  return { agent, model };
}

function namedModel({ model, args }: LaunchOptions): string | undefined {
  const words = args.flatMap((arg) => arg.split('='));
  return model ?? (words.includes('--model') ? words[words.lastIndexOf('--model') + 1] : undefined);
}

export function chooseFirst(state: Cascade, options: LaunchOptions, ctx: Context): void {
  const model = namedModel(options);
  if (model === undefined) {
    choose(state, 0, phrase('The run starts at the top of the chain.'), ctx);
    return;
  }
  const index = findStep(ctx.settings['cascade.steps'], model);
  if (index === undefined) {
    const reason = phrase('You named a model that is no step. The chain starts at its handoff.');
    return ctx.record({ kind: 'cascade', choice: 'left', agent: 'claude', model, reason });
  }
  choose(state, index, phrase('You named this model.'), ctx);
  // The user's spelling may name a date or a larger window.
  if (state.trial) state.trial.model = model;
}

/** Gives up the step on trial, and returns what to launch in its place. */
export function skip(state: Cascade, trial: Trial, cause: Phrase, ctx: Context): Target {
  const steps = ctx.settings['cascade.steps'];
  const { agent, model = agent } = trial;
  state.skipped[model] = cause;
  ctx.record({ kind: 'cascade', choice: 'skipped', agent, model, reason: cause });
  notify(ctx, 'warning', phrase('The cascade skipped {{model}}. {{cause}}', { model, cause }));

  const passed = [...trial.passed, state.step ?? -1];
  const inTurn = steps.map((_step, offset) => stepAfter(steps, (state.step ?? -1) + offset));
  const index = inTurn.find((candidate) => !passed.includes(candidate));
  if (index !== undefined) return choose(state, index, phrase('The step before it was skipped.'), ctx, { passed });

  const reason = phrase("No step of the cascade is available, so the run goes on with Claude Code's default model.");
  state.trial = { ...ownChoice, passed, stage: 'chosen', lastResort: true };
  ctx.record({ kind: 'cascade', choice: 'left', ...ownChoice, reason });
  notify(ctx, 'warning', reason);
  return ownChoice;
}

/** Skips a step whose process has been launched. */
export function replace(state: Cascade, cause: Phrase, ctx: Context): void {
  const { trial } = state;
  if (!trial || trial.stage === 'chosen') return;
  if (trial.lastResort) return endTrial(state);
  const next = skip(state, trial, cause, ctx);
  retractCarryOn(ctx, 'cascade');
  renew(ctx, { cause: 'stuck', notes: 'none', context: 'fresh', target: next });
}

export function endTrial(state: Cascade): void {
  if (state.trial) {
    state.trial = undefined;
    state.unanswered = [];
  }
}
