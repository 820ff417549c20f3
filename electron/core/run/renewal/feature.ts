import type { Context, Feature } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { carryOn } from '../agenda/carry-on';
import { isUndelivered } from '../agenda/outbox';
import { ask } from '../inbox/feature';
import { isNotesPath } from '../notes/file';
import { clear, compact, continueInFreshContext, goOnWhenQuiet, relaunch, restartWhenQuiet } from './changing-context';
import { askForNotes, checkNotes, judgeNotes, loadNotes, lookAtNotesAsTurnEnds, prepareNotes } from './getting-notes';
import { callOff, callOffForChangedContext, finish, moveTo } from './lifecycle';
import { notCleared, questionId } from './questions';
import { takeAnswer, takeRequest } from './requests';
import { carriesNotes, notesRequestId } from './selectors';
import type { Phase, Renewal, Renewals } from './state';

const activities: Record<Phase['name'], Phrase> = {
  preparing: phrase('Writing the notes'),
  writing: phrase('Writing the notes'),
  checking: phrase('Checking the notes'),
  loading: phrase('Checking the notes'),
  lacking: phrase('Waiting for you'),
  waiting: phrase('Waiting for background work'),
  confirming: phrase('Waiting for you'),
  ready: phrase('Starting a fresh context'),
  clearing: phrase('Starting a fresh context'),
  compacting: phrase('Compacting'),
};

const isPastNotes = ({ phase }: Renewal): boolean => ['confirming', 'ready', 'clearing'].includes(phase.name);

function giveUpCompacting(state: Renewals, _event: object, ctx: Context): void {
  if (state.current?.phase.name === 'compacting') finish(state, 'called-off', ctx);
}

function workWentOn(state: Renewals, event: object, ctx: Context): void {
  state.droppedCalls &&= undefined;
  if (state.current && isPastNotes(state.current)) moveTo(state.current, { name: 'waiting' }, ctx);
  giveUpCompacting(state, event, ctx);
}

function advancePhase(state: Renewals, current: Renewal, ctx: Context): void {
  const { phase } = current;
  const isRunning = ctx.run.process.phase === 'running';
  // Notes that are at hand need no agent, so those renewals can bring back a run that has none.
  if (!isRunning && current.notes === 'write') return;
  if (phase.name === 'waiting') goOnWhenQuiet(state, current, ctx);
  else if (phase.name === 'ready') clear(current, ctx);
  else if (phase.name === 'compacting' && phase.deadline === undefined) compact(current, ctx);
  else if (phase.name === 'compacting' && ctx.reached(phase.deadline)) finish(state, 'called-off', ctx);
  else if (phase.name === 'clearing' && isRunning && ctx.reached(phase.deadline)) {
    phase.deadline = undefined;
    ask(ctx, notCleared);
  }
}

/** Changes a run's context, model or process. It alone checks that no turn is live and that the notes cover the work. */
export const renewal: Feature<'renewal'> = {
  name: 'renewal',
  initial: { handoffs: 0 },
  on: {
    'renewal.request': takeRequest,
    'renewal.callOff': callOff,
    'renewal.stopAtNotes'({ current }, _event, { run }) {
      if (current?.notes === 'write' && !carriesNotes(run)) current.context = 'keep';
    },
    'renewal.route'({ current }, { target }) {
      if (current) current.target ??= target;
    },
    'renewal.imposeThreshold'(state, { threshold }) {
      state.imposedThreshold = threshold;
    },
    'inbox.answered'(state, { item, option }, ctx) {
      if (item.topic === questionId) takeAnswer(state, option, ctx);
    },
    'notes.located': askForNotes,
    'notes.read': judgeNotes,
    'file.edited'({ current }, { path }, { run }) {
      // Written anew, the same words are new notes.
      if (current && 'staleStamp' in current.phase && isNotesPath(path, run)) current.phase.staleStamp = undefined;
    },
    'agent.moved'({ current }, _event, ctx) {
      // The agent may no longer be able to write where it was asked to.
      if (current?.phase.name === 'writing') prepareNotes(current, ctx);
    },
    'turn.started': workWentOn,
    'turn.reopened': workWentOn,
    'turn.ending'(state, event, ctx) {
      // A renewal must get its turn's end, whatever the user's hooks make of it.
      if (state.current) ctx.emit({ type: 'gate.amend', gate: event.gate, endsAtOnce: true });
      lookAtNotesAsTurnEnds(state, event, ctx);
    },
    'turn.ended'({ current }, { how }, ctx) {
      if (current && how === 'done') checkNotes(current, ctx);
    },
    'turn.recovered'({ current, droppedCalls }, _event, ctx) {
      // A renewal takes up its own work.
      if (!current) carryOn(ctx, droppedCalls ? 'restart' : 'recovery');
    },
    'bridge.lost'(_state, _event, ctx) {
      // Sentinel would not see the turn's results or its end, so the turn is not waited for.
      if (ctx.run.process.phase === 'running') relaunch(undefined, 'keep', ctx);
    },
    'clear.failed'(state, event, ctx) {
      if (state.current?.phase.name === 'clearing') moveTo(state.current, { name: 'ready' }, ctx);
      giveUpCompacting(state, event, ctx);
    },
    'launch.requested'(state, { gate }, ctx) {
      const { current, restart } = state;
      if (restart?.target) ctx.emit({ type: 'gate.amend', gate, ...restart.target });
      state.restart &&= undefined;
      if (current?.phase.name !== 'ready' && current?.phase.name !== 'clearing') return;
      moveTo(current, { name: 'clearing' }, ctx);
      ctx.emit({ type: 'gate.amend', gate, ...current.target, fresh: true });
    },
    'context.resumed'({ current }, _event, ctx) {
      if (!current) return;
      const { phase } = current;
      // The exit took the turn with it, so the agent gets its reminder again.
      if ('wasReminded' in phase) phase.wasReminded = false;
      // Notes from a turn that never ended may be half written, or older than its last work.
      const wasCutShort = phase.name === 'writing' && !isUndelivered(ctx.run, notesRequestId);
      if (phase.name === 'preparing' || wasCutShort) prepareNotes(current, ctx);
      else if (phase.name === 'loading') loadNotes(current, ctx);
      else if (phase.name !== 'lacking') checkNotes(current, ctx);
    },
    'context.changed'(state, { source }, ctx) {
      const { current } = state;
      // The agent has been asked to end its turn, and a compaction in that turn does not take the request back.
      if (!current || (source === 'compact' && ctx.run.turn.current && current.phase.name === 'writing')) return;
      if (current.notes === 'none') finish(state, 'compacted', ctx);
      else if (source !== 'resume' && carriesNotes(ctx.run)) continueInFreshContext(state, current, ctx);
      else callOffForChangedContext(state, ctx);
    },
    'agent.exited': giveUpCompacting,
    'app.restarted': giveUpCompacting,
  },
  settle(state, ctx) {
    if (state.current) advancePhase(state, state.current, ctx);
    else restartWhenQuiet(state, ctx);
  },
  status: ({ renewal: { current } }) =>
    current && { state: current.notes === 'none' ? 'working' : 'handoff', activity: activities[current.phase.name] },
};
