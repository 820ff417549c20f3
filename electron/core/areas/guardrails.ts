import { away } from '../away/feature';
import { dialogs } from '../guard/dialogs';
import { guard } from '../guard/feature';
import { loopBreaker } from '../loop-breaker/feature';
import type { AnyFeature } from '../run/types';
import { stopGuard } from '../stop-guard/feature';
import { subagents } from '../subagents/feature';

/** The limits come before the guard, so that the user is not asked about a call that they refuse anyway. */
export const guardrailsFeatures: AnyFeature[] = [loopBreaker, subagents, dialogs, guard, away, stopGuard];
