import { coldStart } from '../cache/cold-start';
import { health } from '../cache/health';
import { keepWarm } from '../cache/keep-warm';
import { modelSwitch } from '../cache/model-switch';
import { router } from '../router/conversation';
import { subagentRouter } from '../router/subagents';
import type { AnyFeature } from '../run/types';

/** Health comes first, since the others read it; the router sees a message only once a cold start has let it go. */
export const cacheFeatures: AnyFeature[] = [health, modelSwitch, coldStart, keepWarm, router, subagentRouter];
