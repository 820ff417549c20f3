import type { Feature, Run } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase } from '../../phrase';
import { keepGoing } from '../../prompts/stop-guard';
import { hasTurnPending, holdsOn } from '../../run/agenda/rules';
import type { InboxItem } from '../../run/inbox/feature';
import { isUnderWay } from '../../run/milestones/steps';
import { notify } from '../../run/notices/feature';
import { finiteBackground } from '../../run/turn/selectors';
import { type Evidence, judgeStop, type Unfinished } from './judge';

declare module '../../engine/types' {
  interface Slices {
    /** How often a turn was continued. */
    stopGuard: { inTurn: number; inRun: number };
  }
  interface JournalEntries {
    continuation: Unfinished;
  }
}

const maxListed = 5;

/** One from an earlier turn may wait all night, and says nothing of why this turn ends. */
const isLeftForUser = ({ kind, askedAt }: InboxItem, { turn }: Run): boolean =>
  (kind === 'decision' || kind === 'approval') && askedAt >= (turn.current?.startedAt ?? 0);

const hasReasonToStop = (run: Run): boolean =>
  holdsOn(run).length > 0 ||
  run.outcome.gaveUp !== undefined ||
  hasTurnPending(run) ||
  finiteBackground(run).length > 0 ||
  run.agenda.wakeUp !== undefined ||
  run.inbox.items.some((item) => isLeftForUser(item, run));

function evidenceIn({ milestones, checks, turn }: Run): Evidence {
  const open = milestones.steps.filter((step) => step.status === 'todo' || isUnderWay(step));
  // A failure from an earlier turn may have nothing to do with this one.
  const failing = checks.latest.filter(({ ok, at }) => !ok && at >= (turn.current?.startedAt ?? 0));
  return {
    milestones: open.slice(0, maxListed).map(({ title }) => excerpt(title)),
    checks: failing.slice(0, maxListed).map(({ command }) => excerpt(command)),
  };
}

export const stopGuard: Feature<'stopGuard'> = {
  name: 'stopGuard',
  // Each of these may be a reason to stop.
  after: ['autopilot', 'budget', 'queue', 'watchers'],
  initial: { inTurn: 0, inRun: 0 },
  on: {
    'turn.ended'(state) {
      state.inTurn = 0;
    },
  },
  settle(state, ctx) {
    const { run, settings } = ctx;
    if (!settings['stopGuard.enabled']) return;
    if (state.inTurn >= settings['stopGuard.perTurn'] || state.inRun >= settings['stopGuard.perRun']) return;
    for (const { request, holders, context } of Object.values(run.gates)) {
      if (request.type !== 'turn.ending' || holders.length > 0 || context.length > 0 || hasReasonToStop(run)) continue;
      const unfinished = judgeStop(request.message, evidenceIn(run), settings['stopGuard.strictness']);
      if (!unfinished) continue;
      state.inTurn++;
      state.inRun++;
      ctx.emit({ type: 'gate.amend', gate: request.gate, context: keepGoing(unfinished) });
      ctx.record({ kind: 'continuation', ...unfinished });
      if (state.inRun < settings['stopGuard.perRun']) continue;
      notify(ctx, 'info', phrase('The stop guard has reached its limit of {{n}} for this run.', { n: state.inRun }));
    }
  },
};
