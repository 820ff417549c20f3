import type { Context, Feature } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import { claim, compareStamps, noteCheck, noteCheckpoint, noteEdit, noteVerification, stampFiles } from './evidence';
import { readStatus, stepFor, type StepUpdate } from './merge';
import { type Evidence, isClosed, type Step, type StepStatus } from './steps';

export interface Milestones {
  steps: Step[];
  /** What was done while no step was under way. It goes to the next steps that finish. */
  unclaimed: Evidence;
  /** The objective comes from an earlier context, so the agent must say that it means to replace it. */
  inherited?: boolean;
  /** The files that editing tools have named since the last checkpoint, which will name them again. */
  edited?: string[];
}

declare module '../../engine/types' {
  interface Slices {
    milestones: Milestones;
  }
  interface Events {
    /** Steps that are left out stay as they are. */
    'milestones.update': { objective?: string; replaceObjective?: boolean; steps?: StepUpdate[] };
    'files.stamped': { stamps: { id: string; stamp: string }[] };
  }
  interface Effects {
    'files.stamp': { steps: { id: string; files: string[] }[] };
  }
  interface JournalEntries {
    milestone: { id: string; title: string; status: StepStatus };
  }
}

export const maxSteps = 200;

/** Returns whether the step has just finished. */
function apply(state: Milestones, update: StepUpdate, ctx: Context): boolean {
  const count = state.steps.length;
  const step = stepFor(state.steps, update);
  if (!step) return false;
  const status = readStatus(update.status) ?? step.status;
  if (status === step.status && state.steps.length === count) return false;
  // A task that is deleted once it is done was only tidied away.
  if (update.taskId && step.status === 'done' && status === 'dropped') return false;
  if (step.stale) step.checks = [];
  if (status === 'done') claim(step, state.unclaimed);
  step.status = status;
  step.stale = undefined;
  step.stamp = undefined;
  ctx.record({ kind: 'milestone', id: step.id, title: step.title, status });
  return status === 'done';
}

function makeRoom(state: Milestones): void {
  while (state.steps.length > maxSteps) {
    const oldest = state.steps.findIndex(isClosed);
    if (oldest < 0) throw new Refusal(phrase('A run can have at most {{n}} open milestones.', { n: maxSteps }));
    state.steps.splice(oldest, 1);
  }
}

export const milestones: Feature<'milestones'> = {
  name: 'milestones',
  initial: { steps: [], unclaimed: { files: [], checks: [] } },
  on: {
    'milestones.update'(state, { objective, replaceObjective, steps = [] }, ctx) {
      if (objective && (replaceObjective || !state.inherited)) {
        state.inherited = undefined;
        ctx.emit({ type: 'objective.set', objective });
      }
      const finished = steps.filter((update) => apply(state, update, ctx));
      makeRoom(state);
      if (finished.length > 0) {
        state.unclaimed = { files: [], checks: [] };
        stampFiles(state.steps, ctx);
      }
      ctx.persist();
    },
    'context.changed'(state, { forgets }, { run }) {
      if (run.turn.objective && forgets) state.inherited = true;
    },
    'file.edited': noteEdit,
    'checkpoint.taken': noteCheckpoint,
    'check.finished': noteCheck,
    'outcome.checked': noteVerification,
    'turn.started': (state, _event, ctx) => stampFiles(state.steps, ctx),
    'turn.ended': (state, _event, ctx) => stampFiles(state.steps, ctx),
    'files.stamped': compareStamps,
  },
};
