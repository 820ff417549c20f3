import { inOrder } from '../engine/order';
import type { AnyFeature } from '../engine/types';
import { agenda } from './agenda/holds';
import { outbox } from './agenda/outbox';
import { assignment } from './assignment/feature';
import { cache } from './cache/feature';
import { changes } from './changes/feature';
import { checks } from './checks/feature';
import { dialogs } from './dialogs/feature';
import { gates } from './gates/feature';
import { identity } from './identity/feature';
import { inbox } from './inbox/feature';
import { instructions } from './instructions/feature';
import { milestones } from './milestones/feature';
import { notes } from './notes/feature';
import { notices } from './notices/feature';
import { outcome } from './outcome/feature';
import { overrides } from './overrides/feature';
import { permissionMode } from './permission-mode/feature';
import { agentProcess } from './process/feature';
import { renewal } from './renewal/feature';
import { schedules } from './schedules/feature';
import { turn } from './turn/feature';
import { usage } from './usage/feature';
import { workspace } from './workspace/feature';

/** These hear of each event first, so that features read facts that are up to date. */
const before = [
  overrides,
  agentProcess,
  usage,
  cache,
  notes,
  instructions,
  agenda,
  renewal,
  turn,
  permissionMode,
  schedules,
  identity,
  assignment,
  workspace,
  checks,
  outcome,
  milestones,
  changes,
  dialogs,
];
/** These come last, so that every feature has had its say before anything reaches the user or the agent. */
const after = [notices, inbox, outbox, gates];

/** All that makes up a run, in the order in which events reach it and it settles. */
export const runWith = (features: readonly AnyFeature[]): AnyFeature[] => [...before, ...inOrder(features), ...after];
