import type { Context, Feature } from '../../engine/types';
import { excerpt, minute } from '../../format';
import { phrase } from '../../phrase';
import { retractCarryOn } from '../../run/agenda/carry-on';
import { say } from '../../run/agenda/outbox';
import { wentThrough } from '../../run/gates/feature';
import { stepInChain, stepAfter, thresholdOf } from './chain';
import { choose, chooseFirst, endTrial, replace } from './choices';
import { considerSwitch, switchInPlace } from './in-place';
import { consentQuestion, judgeGemini, releaseLaunch, steerLaunch } from './launch';
import { type Cascade } from './state';
import { leaveStuckStep, remember } from './stuck-step';
import { leaveManualStep, leaveSpentFamily } from './unfit-step';

/** Long enough for a slow start, and for someone who is there to answer a start-up dialog. */
const startsWithin = 2 * minute;
const modelRefused = /model_not_found|selected model|not.found|permission|not permitted|\b40[34]\b/i;

function routeHandoff(state: Cascade, ctx: Context): void {
  const { process, renewal } = ctx.run;
  if (renewal.current?.target) return;
  endTrial(state);
  if (!ctx.settings['cascade.enabled']) {
    if (process.target.agent === 'claude') return;
    const { model } = process.options;
    const next = { agent: 'claude', model: model === process.target.model ? undefined : model } as const;
    ctx.record({ kind: 'cascade', choice: 'left', ...next, reason: phrase('The cascade was turned off.') });
    return ctx.emit({ type: 'renewal.route', target: next });
  }
  const steps = ctx.settings['cascade.steps'];
  const from = stepInChain(ctx.run, steps);
  const index = stepAfter(steps, from);
  if (index === from) return;
  const reason =
    index === 0 ? phrase('A handoff leads to the top of the chain.') : phrase('The step before it handed off.');
  ctx.emit({ type: 'renewal.route', target: choose(state, index, reason, ctx) });
}

function imposeThreshold(ctx: Context): void {
  const { run, settings } = ctx;
  const threshold = settings['cascade.enabled']
    ? thresholdOf(settings, stepInChain(run, settings['cascade.steps']))
    : undefined;
  const imposed = run.renewal.imposedThreshold;
  if (threshold !== imposed && JSON.stringify(threshold) !== JSON.stringify(imposed))
    ctx.emit({ type: 'renewal.imposeThreshold', threshold });
}

function watchGeminiStart(state: Cascade, ctx: Context): void {
  const { trial } = state;
  const { launchedAt } = ctx.run.process;
  if (trial?.agent !== 'gemini') return;
  const isSilent = trial.stage === 'launched';
  const isBlocked = trial.stage === 'started' && ctx.world.away && ctx.run.outbox.sending;
  if (!(isSilent || isBlocked) || launchedAt === undefined || !ctx.reached(launchedAt + startsWithin)) return;
  const cause = isSilent
    ? phrase("Gemini CLI did not run Sentinel's hooks.")
    : phrase('Gemini CLI waited at a dialog while you were away. Run it once in this folder to answer it.');
  replace(state, cause, ctx);
}

/** Leads a run down a chain of models, one handoff at a time, and past the steps that turn out to be unavailable. */
export const cascade: Feature<'cascade'> = {
  name: 'cascade',
  initial: { unanswered: [], skipped: {} },
  on: {
    'run.created'(state, { options }, ctx) {
      if (ctx.settings['cascade.enabled']) chooseFirst(state, options, ctx);
    },
    'renewal.clearing': (state, _event, ctx) => routeHandoff(state, ctx),
    'renewal.started': considerSwitch,
    'renewal.ended'(state, event, ctx) {
      if (event.outcome === 'called-off' && ctx.run.process.phase === 'running' && state.trial?.stage === 'chosen')
        endTrial(state);
      switchInPlace(state, event, ctx);
    },
    'launch.requested'({ trial }, { gate }, ctx) {
      if (!trial) return;
      trial.stage = 'chosen';
      steerLaunch(trial, gate, ctx);
    },
    'gemini.inspected': judgeGemini,
    'inbox.answered'(state, { item, option, isUnattended }, ctx) {
      if (item.topic !== consentQuestion) return;
      state.consented = option === 'unguarded';
      const refusal = isUnattended
        ? phrase('It would run unguarded, and you were away.')
        : phrase('You chose not to run it unguarded.');
      releaseLaunch(state, ctx, state.consented ? undefined : refusal);
    },
    'gate.closed'({ trial }, { request, answer }) {
      if (!trial || request.type !== 'launch.requested') return;
      trial.gate = undefined;
      if (wentThrough(answer)) trial.stage = 'launched';
    },
    'context.started'(state, { source }, ctx) {
      if (source === 'startup' || source === 'clear') state.told = undefined;
      if (state.trial?.stage !== 'launched') return;
      state.trial.stage = 'started';
      if (source === 'resume' || ctx.run.process.phase !== 'running') return;
      if (state.unanswered.length > 0) retractCarryOn(ctx, 'limit');
      for (const { text, when } of state.unanswered.splice(0))
        say(ctx, { source: 'cascade', purpose: 'continuation', text, when });
    },
    'message.delivered'(state, { message }, ctx) {
      const { id, text, when, purpose } = message;
      remember(state, message, ctx);
      if (state.trial && purpose !== 'carry-on' && purpose !== 'notes') state.unanswered.push({ id, text, when });
    },
    'message.returned'(state, { message }) {
      state.told &&= state.told.filter(({ id }) => id !== message.id);
      if (state.trial) state.unanswered = state.unanswered.filter(({ id }) => id !== message.id);
    },
    'turn.started'(state, { origin, text }, ctx) {
      if (origin === 'user') remember(state, { id: ctx.newId(), purpose: 'prompt', text }, ctx);
      if (state.trial?.stage !== 'started') return;
      state.trial.stage = 'prompted';
      if (origin === 'user') state.unanswered.push({ id: ctx.newId(), text, when: 'idle' });
    },
    'turn.ended'({ told = [] }, { how }) {
      if (how === 'done') for (const message of told) message.isAnswered = true;
    },
    'response.seen'(state) {
      if (state.trial?.stage !== 'prompted') return;
      delete state.skipped[state.trial.model ?? ''];
      endTrial(state);
    },
    'sandbox.probed'(state, { lack }) {
      state.lacksSandbox = lack !== undefined;
    },
    'model.switched': endTrial,
    'turn.failed'(state, failure, ctx) {
      const { error, message } = failure;
      const isRefused = state.trial?.agent === 'gemini' || modelRefused.test(`${error} ${message}`);
      // Claude's other failures would meet its next model too, except for a limit on one family.
      if (!isRefused) return leaveSpentFamily(state, failure, ctx);
      replace(state, phrase('Its first request failed: {{error}}', { error: excerpt(message || error, 200) }), ctx);
    },
    'agent.unavailable': (state, { reason }, ctx) => replace(state, reason, ctx),
    'run.stop'({ trial }) {
      if (trial) trial.stage = 'chosen';
    },
    'agent.exited'(state, { crashed }, ctx) {
      const { trial } = state;
      if (!trial || !crashed || ctx.run.process.phase !== 'exited') return;
      // If Claude Code has never started in this run, the cause is the run's arguments or folder, not the model.
      const isTheStep = trial.agent === 'gemini' || (trial.stage === 'launched' && ctx.run.usage.contexts.length > 0);
      if (isTheStep) replace(state, phrase('It exited as it started.'), ctx);
    },
  },
  settle(state, ctx) {
    imposeThreshold(ctx);
    watchGeminiStart(state, ctx);
    leaveStuckStep(state, ctx);
    leaveManualStep(state, ctx);
  },
};
