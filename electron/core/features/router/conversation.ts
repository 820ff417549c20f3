import type { Context, Feature, Run } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { promptPutOff } from '../../prompts/cache';
import { say } from '../../run/agenda/outbox';
import { holdsOn, next, type Purpose } from '../../run/agenda/rules';
import { needsTheClient } from '../../run/agent/typed-prompt';
import { hasLapsed } from '../../run/cache/selectors';
import { lacksAutoMode } from '../../run/permission-mode/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { currentContext } from '../../run/usage/selectors';
import { type Estimate, estimate, estimateRemaining } from './difficulty';
import { type Tier, tierFor, workNames } from './strategies';

interface Router {
  /** What the agent would use if left alone. */
  ownModel?: string;
  /** Set while the conversation is on a model of the router's choice. */
  tier?: Tier;
  /** The user chose a model, which ends the routing of this run's conversation. */
  named?: boolean;
  /** The message or prompt that was last considered, so that none is considered twice. */
  considered?: string;
  /** Tiers whose model turned out to have no auto mode. */
  manualTiers?: Tier[];
}

declare module '../../engine/types' {
  interface Slices {
    router: Router;
  }
  interface Effects {
    'models.survey': object;
  }
  interface Events {
    /** From the agent's own configuration. Routable agent types are those known to name no model. */
    'models.surveyed': { ownModel: string; routableAgents: string[] };
  }
  interface JournalEntries {
    /** `subagent` is its task; the main conversation has none. */
    route: { model: string; subagent?: string; reason: Phrase };
  }
}

/** Depending on the provider, a tier's window can be as small as 200k, and the work needs room in it. */
const fitsAnywhere = 150_000;

/** Other messages take up work that is under way, and their words say nothing of how hard it is. */
const newWork: Purpose[] = ['prompt', 'work', 'rushed'];

const hasOption = (run: Run, option: RegExp): boolean => run.process.options.args.some((arg) => option.test(arg));

function mayRoute(state: Router, { run, settings }: Context): boolean {
  if (settings['router.strategy'] === 'off' && !state.tier) return false;
  const isNamed = state.named === true || run.process.options.model !== undefined || hasOption(run, /^--model(=|$)/);
  // Another model means another process, which would end the background work.
  return (
    !isNamed &&
    !settings['cascade.enabled'] &&
    run.process.target.agent === 'claude' &&
    run.turn.background.length === 0
  );
}

/** The model to move to, if it is another one. */
function choose(state: Router, { difficulty, evidence }: Estimate, moment: Phrase, ctx: Context): string | undefined {
  const best = tierFor(difficulty, ctx.settings);
  const tier = best && state.manualTiers?.includes(best) ? undefined : best;
  const model = tier ?? state.ownModel;
  if (!model || tier === state.tier || ctx.run.usage.chosenModel?.includes(model)) return undefined;
  state.tier = tier;
  const reason = phrase('{{work}} {{moment}}: {{evidence}}', { work: workNames[difficulty], moment, evidence });
  ctx.record({ kind: 'route', model, reason });
  return model;
}

/** What is about to start a turn, once no other feature holds it. */
function nextRequest(run: Run): { id: string; text: string; typed?: true } | undefined {
  if (run.turn.current || run.outbox.sending || run.renewal.restart || isRenewing(run)) return undefined;
  for (const { request, holders, denial } of Object.values(run.gates)) {
    if (request.type !== 'prompt.submitted' || request.origin !== 'user' || holders.length > 0 || denial) continue;
    return needsTheClient(request.text) ? undefined : { id: request.gate, text: request.text, typed: true };
  }
  const { send } = next(run);
  return send && newWork.includes(send.purpose) && holdsOn(run).length === 0 ? send : undefined;
}

/** Routes the main conversation, only at moments when there is no warm cache to lose. */
export const router: Feature<'router'> = {
  name: 'router',
  initial: {},
  // It sees a message only once a cold start has let it go.
  after: ['coldStart'],
  on: {
    'launch.requested'(state, { gate, model: given }, ctx) {
      const { run } = ctx;
      const { objective } = run.turn;
      if (given || currentContext(run) || !objective || !mayRoute(state, ctx)) return;
      if (hasOption(run, /^(--resume|--continue|-r|-c)(=|$)/)) return;
      const model = choose(state, estimate(objective), phrase('at the start'), ctx);
      if (model) ctx.emit({ type: 'gate.amend', gate, model });
    },
    'context.started'(_state, _event, ctx) {
      if (ctx.run.process.target.agent === 'claude') ctx.effect({ type: 'models.survey' });
    },
    'models.surveyed'(state, { ownModel }) {
      state.ownModel = ownModel;
    },
    'renewal.clearing'(state, { notes }, ctx) {
      if (ctx.run.renewal.current?.target || !mayRoute(state, ctx)) return;
      const model = choose(state, estimateRemaining(notes, ctx.run.turn.objective), phrase('after a handoff'), ctx);
      if (model) ctx.emit({ type: 'renewal.route', target: { agent: 'claude', model } });
    },
    'renewal.request'(state, { request }, ctx) {
      if (request.cause === 'model-switch' && !ctx.settings['cascade.enabled']) {
        state.named = true;
        state.tier = undefined;
      }
    },
    'tool.requested'(state, { gate }, ctx) {
      const { run } = ctx;
      const { tier, ownModel: model } = state;
      const isAlone = run.turn.calls.length === 0 && Object.keys(run.gates).every((open) => open === gate);
      if (!tier || !model || !lacksAutoMode(run) || !isAlone || isRenewing(run) || !mayRoute(state, ctx)) return;
      state.manualTiers = [...(state.manualTiers ?? []), tier];
      state.tier = undefined;
      ctx.record({ kind: 'route', model, reason: phrase('{{model}} has no auto mode here', { model: tier }) });
      ctx.emit({ type: 'gate.hold', gate, by: 'router' });
      renew(ctx, { cause: 'router', notes: 'none', context: 'keep', target: { agent: 'claude', model } });
    },
    'model.switched'(state) {
      state.named = true;
      state.tier = undefined;
    },
  },
  settle(state, ctx) {
    const { run } = ctx;
    const request = mayRoute(state, ctx) ? nextRequest(run) : undefined;
    if (!request || request.id === state.considered) return;
    state.considered = request.id;
    const isNew = !currentContext(run)?.prompted;
    if (!isNew && !(hasLapsed(run, ctx.now) && (run.usage.tokens ?? Infinity) <= fitsAnywhere)) return;
    const model = choose(
      state,
      estimate(request.text),
      isNew ? phrase('at the start') : phrase('on a cold cache'),
      ctx,
    );
    if (!model) return;
    if (request.typed) {
      ctx.emit({ type: 'gate.deny', gate: request.id, reason: promptPutOff });
      say(ctx, {
        id: request.id,
        source: 'user',
        purpose: 'prompt',
        text: request.text,
        usersWords: request.text,
        when: 'idle',
      });
      if (run.turn.objective === undefined) ctx.emit({ type: 'objective.set', objective: request.text });
    }
    renew(ctx, { cause: 'router', notes: 'none', context: 'keep', target: { agent: 'claude', model } });
  },
};
