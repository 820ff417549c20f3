import type { AnyFeature } from '../engine/types';
import { checks } from '../run/checks/feature';
import { gates } from '../run/gates/feature';
import { inbox } from '../run/inbox/feature';
import { briefing } from '../run/milestones/briefing';
import { milestones } from '../run/milestones/feature';
import { notices } from '../run/notices/feature';
import { outbox } from '../run/outbox/feature';
import { overrides } from '../run/overrides';
import { agentProcess } from '../run/process/feature';
import { turn } from '../run/turn/feature';
import { usage } from '../run/usage/feature';
import { workspace } from '../run/workspace/feature';
import { autopilot } from './autopilot/feature';
import { budget } from './budget/feature';
import { coldStart } from './cache/cold-start';
import { health } from './cache/health';
import { keepWarm } from './cache/keep-warm';
import { modelSwitch } from './cache/model-switch';
import { cascade } from './cascade/feature';
import { checkpoints } from './checkpoints/feature';
import { restore } from './checkpoints/restore';
import { companion } from './companion/feature';
import { decisions } from './decisions/feature';
import { dialogs } from './guard/dialogs';
import { guard } from './guard/feature';
import { away } from './guard/filed';
import { limits } from './limits/feature';
import { loadAdvice } from './load/advice';
import { load } from './load/feature';
import { loopBreaker } from './loop-breaker/feature';
import { policy } from './policy/feature';
import { queue } from './queue/feature';
import { router } from './router/conversation';
import { subagentRouter } from './router/subagents';
import { standby } from './standby/feature';
import { stopGuard } from './stop-guard/feature';
import { subagents } from './subagents/feature';
import { watchers } from './watchers/feature';

/**
 * Events reach the features in this order, and they settle in it. Those that keep the facts come first; the outbox and
 * the gates come last, so that all others have had their say before anything reaches the agent.
 */
export const features: readonly AnyFeature[] = [
  overrides,
  agentProcess,
  usage,
  workspace,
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
  checkpoints,
  restore,
  load,
  loadAdvice,
  companion,
  notices,
  inbox,
  outbox,
  gates,
];
