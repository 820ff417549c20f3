import type { Context, Events } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase } from '../../phrase';
import { takeOverFromStuck } from '../../prompts/cascade';
import { carryOn } from '../../run/agenda/carry-on';
import { lacksAutoMode } from '../../run/permission-mode/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { stepInChain } from './chain';
import { replace, skip } from './choices';
import type { Cascade } from './state';

const familyLimit = /\b(?:hit|reached) your (?:weekly )?(opus|sonnet|haiku|fable)\b[\w .]{0,12} limit/i;

/** A limit on one family of models leaves the others free. The spent model can write no notes. */
export function leaveSpentFamily(state: Cascade, { message }: Events['turn.failed'], ctx: Context): void {
  const { run, settings } = ctx;
  const family = familyLimit.exec(message)?.[1]?.toLowerCase();
  if (!family || !settings['cascade.enabled'] || state.trial?.lastResort || isRenewing(run)) return;
  const steps = settings['cascade.steps'];
  const spent = steps.flatMap(({ model }, index) => (model.toLowerCase().includes(family) ? [index] : []));
  const step = stepInChain(run, steps);
  if (step === undefined || spent.length === steps.length) return;

  if (!state.trial) {
    const { first, later } = run.instructions;
    const told = [first, ...later.map(({ text }) => text), run.notes.last?.text].filter((text) => text !== undefined);
    state.unanswered = [{ id: ctx.newId(), text: takeOverFromStuck(told.map((text) => ({ text }))), when: 'idle' }];
  }
  state.step = step;
  const passed = [...(state.trial?.passed ?? []), ...spent];
  const cause = phrase('Its usage limit is reached: {{error}}', { error: excerpt(message, 200) });
  const target = skip(state, { ...run.process.target, passed, stage: 'prompted' }, cause, ctx);
  // Another of Claude's models takes over the conversation. Gemini cannot, and gets what is unanswered.
  renew(ctx, { cause: 'stuck', notes: 'none', context: 'keep', target });
  carryOn(ctx, 'limit');
}

/** In manual mode each edit would be filed for a user who is away, unless the permit lets it run. */
export function leaveManualStep(state: Cascade, ctx: Context): void {
  const { run, settings, world } = ctx;
  const isPermitted = settings['permit.enabled'] && !state.lacksSandbox;
  const isUnfit = world.away && lacksAutoMode(run) && !isPermitted && settings['cascade.enabled'];
  if (!isUnfit || run.process.phase !== 'running' || !run.turn.current || isRenewing(run)) return;
  const steps = settings['cascade.steps'];
  if (state.leftLaunch === run.process.launchId || steps.length < 2 || stepInChain(run, steps) === undefined) return;
  state.leftLaunch = run.process.launchId;
  if (state.trial) replace(state, phrase('It has no auto mode, and you were away.'), ctx);
  else renew(ctx, { cause: 'cascade', notes: 'write', context: 'fresh' });
}
