import type { AnyFeature } from '../engine/types';
import { runWith } from '../run';
import { autoMode } from './auto-mode/feature';
import { autopilot } from './autopilot/feature';
import { briefing } from './briefing/feature';
import { budget } from './budget/feature';
import { coldStart } from './cache/cold-start';
import { keepWarm } from './cache/keep-warm';
import { modelSwitch } from './cache/model-switch';
import { cascade } from './cascade/feature';
import { checkpoints } from './checkpoints/feature';
import { restore } from './checkpoints/restore';
import { companion } from './companion/feature';
import { decisions } from './decisions/feature';
import { forms } from './forms/feature';
import { dialogCalls } from './guard/dialogs';
import { guard } from './guard/feature';
import { away } from './guard/filed';
import { permit } from './guard/permit-terms';
import { launchHold } from './launch-hold/feature';
import { limits } from './limits/feature';
import { loadAdvice } from './load/advice';
import { load } from './load/feature';
import { loopBreaker } from './loop-breaker/feature';
import { lostConversation } from './lost-conversation/feature';
import { policy } from './policy/feature';
import { queue } from './queue/feature';
import { review } from './review/feature';
import { router } from './router/conversation';
import { subagentRouter } from './router/subagents';
import { standby } from './standby/feature';
import { stopGuard } from './stop-guard/feature';
import { subagents } from './subagents/feature';
import { task } from './task/feature';
import { turnDone } from './turn-done/feature';
import { verify } from './verify/feature';
import { watchdog } from './watchdog/feature';
import { leftJobs } from './watchdog/jobs';
import { watchers } from './watchers/feature';

/** In no order that matters: one that needs another to go first says so in `after`. */
export const policies: readonly AnyFeature[] = [
  autoMode,
  autopilot,
  away,
  briefing,
  budget,
  cascade,
  checkpoints,
  coldStart,
  companion,
  decisions,
  dialogCalls,
  forms,
  guard,
  keepWarm,
  launchHold,
  leftJobs,
  limits,
  load,
  loadAdvice,
  loopBreaker,
  lostConversation,
  modelSwitch,
  permit,
  policy,
  queue,
  restore,
  review,
  router,
  standby,
  stopGuard,
  subagentRouter,
  subagents,
  task,
  turnDone,
  verify,
  watchdog,
  watchers,
];

export const features: readonly AnyFeature[] = runWith(policies);
