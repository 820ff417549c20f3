import { autopilot } from './autopilot/feature';
import { away } from './away/feature';
import { budget } from './budget/feature';
import { coldStart } from './cache/cold-start';
import { health } from './cache/health';
import { keepWarm } from './cache/keep-warm';
import { modelSwitch } from './cache/model-switch';
import { cascade } from './cascade/feature';
import { checks } from './checks/feature';
import { companion } from './companion/feature';
import { decisions } from './decisions/feature';
import { gates } from './gates/feature';
import { dialogs } from './guard/dialogs';
import { guard } from './guard/feature';
import { inbox } from './inbox/feature';
import { limits } from './limits/feature';
import { loadAdvice } from './load/advice';
import { load } from './load/feature';
import { loopBreaker } from './loop-breaker/feature';
import { briefing } from './milestones/briefing';
import { milestones } from './milestones/feature';
import { notices } from './notices/feature';
import { outbox } from './outbox/feature';
import { policy } from './policy/feature';
import { agentProcess } from './process/feature';
import { queue } from './queue/feature';
import { router } from './router/conversation';
import { subagentRouter } from './router/subagents';
import { overrides } from './run/overrides';
import type { AnyFeature } from './run/types';
import { standby } from './standby/feature';
import { stopGuard } from './stop-guard/feature';
import { subagents } from './subagents/feature';
import { turn } from './turn/feature';
import { usage } from './usage/feature';
import { watchers } from './watchers/feature';

/**
 * Events reach the features in this order, and they settle in it. Those that keep the facts come first; the outbox and
 * the gates come last, so that all others have had their say before anything reaches the agent.
 */
export const features: readonly AnyFeature[] = [
  overrides,
  agentProcess,
  usage,
  autopilot,
  turn,
  standby,
  policy,
  cascade,
  limits,
  budget,
  watchers,
  // Health comes first, since the others read it; the router sees a message only once a cold start has let it go.
  health,
  modelSwitch,
  coldStart,
  keepWarm,
  router,
  subagentRouter,
  checks,
  milestones,
  decisions,
  briefing,
  queue,
  // The limits come before the guard, so that the user is not asked about a call that they refuse anyway.
  loopBreaker,
  subagents,
  dialogs,
  guard,
  away,
  stopGuard,
  load,
  loadAdvice,
  companion,
  notices,
  inbox,
  outbox,
  gates,
];
