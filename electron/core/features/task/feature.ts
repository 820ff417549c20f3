import type { Context, Feature, Run } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { stayInWorktree } from '../../prompts/tasks';
import { say } from '../../run/agenda/outbox';
import type { ClassifiedCall } from '../../run/agent/events';
import { refuse } from '../../run/calls/verdicts';
import { isLive } from '../../run/process/feature';

export interface Rest {
  /** Why the work ended before the agent had finished. */
  cutShort?: Phrase;
}

interface TaskRun {
  /** The last of the task's rounds that this run was told of. */
  round: number;
  /** What was committed for the last check. */
  commit?: string;
  /** The round is over. */
  rest?: Rest;
  /** The user has typed in this round, so the client is theirs to end. */
  isAttended: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    task: TaskRun;
  }
  interface Events {
    /** Does nothing for a round that the run knows. */
    'task.sentBack': { round: number; message?: { text: string; usersWords?: string } };
    'task.committed': { commit?: string };
    'task.rested': Rest;
  }
  interface Effects {
    /** Answered by `task.committed`. The check waits until then. */
    'task.commit': object;
  }
}

const by = 'task';

function writesOutside({ action, classification }: ClassifiedCall, checkout: string): boolean {
  const isOutside = classification.findings.some(({ category }) => category === 'edit-outside');
  if (action.kind === 'shell') return isOutside && action.command.includes(`${checkout}/`);
  const isInCheckout = (path: string): boolean =>
    path.startsWith(checkout) && /[\\/]/.test(path.charAt(checkout.length));
  return action.kind === 'edit' && (isOutside || action.paths.some(isInCheckout));
}

const canBeStopped = (run: Run): boolean => isLive(run) && run.process.phase !== 'stopping';

function beginRound(state: TaskRun, ctx: Context): void {
  state.rest = undefined;
  state.commit = undefined;
  state.isAttended = false;
  ctx.persist();
}

/** A run's side of a task: it keeps to its worktree, commits before the check, and ends with the work. */
export const task: Feature<'task'> = {
  name: 'task',
  failsClosed: true,
  initial: { round: 0, isAttended: false },
  on: {
    'tool.requested'(_state, request, ctx) {
      const { task: assigned } = ctx.run.assignment;
      if (!assigned || !writesOutside(request.call, assigned.checkout)) return;
      const reason = phrase("Changes files outside the task's worktree");
      refuse(ctx, request, { category: 'edit-outside', reason, told: stayInWorktree(ctx.run.process.root ?? '') });
    },
    'task.sentBack'(state, { round, message }, ctx) {
      if (round <= state.round) return;
      state.round = round;
      beginRound(state, ctx);
      if (message) say(ctx, { ...message, source: by, purpose: 'prompt', when: 'idle' });
      ctx.emit({ type: 'run.resume' });
    },
    'turn.started'(state, { origin }, ctx) {
      if (!ctx.run.assignment.task) return;
      if (state.rest) beginRound(state, ctx);
      state.commit = undefined;
      state.isAttended ||= origin === 'user';
    },
    'verify.due'(_state, _event, ctx) {
      if (!ctx.run.assignment.task) return;
      ctx.emit({ type: 'verify.hold', by });
      ctx.effect({ type: 'task.commit' });
    },
    'task.committed'(state, { commit }, ctx) {
      state.commit = commit;
      ctx.emit({ type: 'verify.release', by });
    },
    'app.restarted'({ rest }, _event, ctx) {
      if (rest && ctx.run.process.phase === 'interrupted') ctx.emit({ type: 'run.stop' });
    },
    'task.rested'(state, { cutShort }, ctx) {
      state.rest = { cutShort };
      ctx.persist();
      if (canBeStopped(ctx.run) && (cutShort || !state.isAttended)) ctx.emit({ type: 'run.stop' });
    },
  },
};
