import { z } from 'zod';
import type { Context, Feature, InputsOf, Slices } from '../../engine/types';
import { excerpt, minute, second } from '../../format';
import { phrase, Refusal } from '../../phrase';
import { pressureEnded, refusedUnderPressure, stoppedByUser } from '../../prompts/load';
import { say } from '../../run/agenda/outbox';
import type { ClassifiedCall } from '../../run/agent/events';
import { notify } from '../../run/notices/feature';
import { type Job, mustQueue } from './slots';

const commands = { 'job.runNow': { input: z.object({ jobId: z.string() }) } };

declare module '../../engine/types' {
  interface Slices {
    load: {
      /** Heavy commands and subagents. They are counted at all times, since pressure can begin while they run. */
      jobs: Job[];
      servedAt: number;
      /** What Strict turned down, until the agent is told that it can try again. */
      refused?: string;
    };
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    'slot.granted': { jobId: string };
    /** For a command of Sentinel's own. `slot.opened` or `slot.refused` answers it. */
    'slot.request': { jobId: string; summary: string };
    'slot.opened': { jobId: string };
    'slot.refused': { jobId: string };
    'slot.release': { jobId: string };
    /** A background command's processes are gone, which the agent may report only much later. */
    'job.vanished': { jobId: string };
    'job.stopped': { jobId: string };
  }
}

type Load = Slices['load'];

const holder = 'load';
/** A shorter wait is not worth a line in the history. */
const notableWait = 5 * second;

function kindOf({ action, classification: { work }, subagentId }: ClassifiedCall): Job['kind'] | undefined {
  // A subagent's own subagents work within its slot.
  if (action.kind === 'agent') return subagentId ? undefined : 'subagent';
  return work.heavy && !work.server ? 'command' : undefined;
}

const isHeldByOthers = (gate: string, { run }: Context): boolean =>
  run.gates[gate]?.holders.some((by) => by !== holder) ?? false;

const waitingJob = (state: Load, id: string): Job | undefined =>
  state.jobs.find((job) => job.id === id && job.phase === 'waiting');

function drop(state: Load, isOver: (job: Job) => boolean): void {
  if (state.jobs.some(isOver)) state.jobs = state.jobs.filter((job) => !isOver(job));
}

function start(state: Load, job: Job, ctx: Context): void {
  const waited = ctx.now - job.since;
  if (waited >= notableWait) {
    const values = { job: excerpt(job.summary), seconds: Math.round(waited / second) };
    notify(ctx, 'info', phrase('Waited {{seconds}} s for the load to allow it: {{job}}', values));
  }
  job.phase = 'running';
  job.since = ctx.now;
  state.servedAt = ctx.now;
  state.refused = undefined;
  ctx.emit(job.isOwn ? { type: 'slot.opened', jobId: job.id } : { type: 'gate.release', gate: job.id, by: holder });
}

function refuse(state: Load, job: Job, ctx: Context): void {
  drop(state, ({ id }) => id === job.id);
  if (job.isOwn) return ctx.emit({ type: 'slot.refused', jobId: job.id });
  state.refused = excerpt(job.summary);
  ctx.emit({ type: 'gate.deny', gate: job.id, reason: refusedUnderPressure(ctx.settings['load.maxWaitMinutes']) });
  notify(
    ctx,
    'info',
    phrase('Turned down after the longest wait, as the load stayed high: {{job}}', { job: state.refused }),
  );
}

function enlist(state: Load, ctx: Context): void {
  for (const { request, denial } of Object.values(ctx.run.gates)) {
    if (request.type !== 'tool.requested' || denial !== undefined) continue;
    const { id, summary, subagentId } = request.call;
    const kind = kindOf(request.call);
    if (!kind || isHeldByOthers(id, ctx) || state.jobs.some((job) => job.id === id)) continue;
    state.jobs.push({ id, kind, summary, phase: 'waiting', since: ctx.now, bySubagent: subagentId !== undefined });
    ctx.emit({ type: 'gate.hold', gate: id, by: holder });
  }
}

function moveWaiting(state: Load, job: Job, ctx: Context): void {
  if (!job.isOwn && (!ctx.run.gates[job.id] || isHeldByOthers(job.id, ctx))) {
    drop(state, ({ id }) => id === job.id);
    ctx.emit({ type: 'gate.release', gate: job.id, by: holder });
  } else if (!mustQueue(ctx)) start(state, job, ctx);
  else if (ctx.reached(job.since + ctx.settings['load.maxWaitMinutes'] * minute)) {
    (ctx.settings['load.enforcement'] === 'strict' ? refuse : start)(state, job, ctx);
  }
}

function followCall(state: Load, job: Job, { run }: Context): void {
  const isOpen = run.gates[job.id] !== undefined || run.turn.calls.some(({ id }) => id === job.id);
  if (!isOpen) return drop(state, ({ id }) => id === job.id);
  const isAsking = Object.values(run.gates).some(
    ({ request }) => request.type === 'permission.requested' && request.call.id === job.id,
  );
  job.phase = isAsking ? 'asking' : 'running';
}

const endInBackground = (state: Load, { id }: { id: string }): void => drop(state, (job) => job.backgroundId === id);

function loseProcess(state: Load): void {
  drop(state, ({ isOwn }) => !isOwn);
  state.refused = undefined;
}

/** Keeps a run's heavy jobs, and holds new ones under pressure. Whose turn it is depends on all runs: see `admit`. */
export const load: Feature<'load'> = {
  name: 'load',
  // A call takes a slot only once nothing else holds it.
  after: ['guard', 'budget'],
  initial: { jobs: [], servedAt: 0 },
  commands,
  on: {
    'slot.granted'(state, { jobId }, ctx) {
      const job = waitingJob(state, jobId);
      if (job) start(state, job, ctx);
    },
    'slot.request'(state, { jobId: id, summary }, { now }) {
      state.jobs.push({ id, kind: 'command', summary, phase: 'waiting', since: now, bySubagent: false, isOwn: true });
    },
    'slot.release': (state, { jobId }) => drop(state, ({ id }) => id === jobId),
    'job.runNow'(state, { jobId }, ctx) {
      const job = waitingJob(state, jobId);
      if (!job) throw new Refusal(phrase('That job is no longer waiting.'));
      start(state, job, ctx);
    },
    'job.stopped'(state, { jobId }, ctx) {
      const job = state.jobs.find(({ id }) => id === jobId);
      if (!job) return;
      say(ctx, { source: 'load', purpose: 'notice', text: stoppedByUser(excerpt(job.summary)), when: 'along' });
      notify(ctx, 'info', phrase('You stopped {{job}}', { job: excerpt(job.summary) }));
    },
    'tool.finished'(state, { call, backgroundId }) {
      const job = backgroundId && state.jobs.find(({ id }) => id === call.id);
      if (job) {
        job.phase = 'running';
        job.backgroundId = backgroundId;
      }
    },
    'job.vanished': (state, { jobId }) => drop(state, ({ id }) => id === jobId),
    'background.finished': endInBackground,
    'subagent.stopped': endInBackground,
    'turn.ending'(state, { background }) {
      drop(
        state,
        ({ backgroundId }) => backgroundId !== undefined && !background.some(({ id }) => id === backgroundId),
      );
    },
    'turn.interrupted'(state) {
      state.refused = undefined;
      // Esc ends a subagent in the foreground, and its command, without a result for either.
      const someGoOn = state.jobs.some(({ kind, backgroundId }) => kind === 'subagent' && backgroundId);
      if (!someGoOn) drop(state, (job) => job.bySubagent && job.phase !== 'waiting' && !job.backgroundId);
    },
    'agent.exited': loseProcess,
    'app.restarted': loseProcess,
  },
  settle(state, ctx) {
    enlist(state, ctx);
    for (const job of state.jobs) {
      if (job.phase === 'waiting') moveWaiting(state, job, ctx);
      else if (!job.backgroundId && !job.isOwn) followCall(state, job, ctx);
    }
    if (state.refused === undefined || mustQueue(ctx)) return;
    say(ctx, { source: 'load', purpose: 'notice', text: pressureEnded(state.refused), when: 'soon' });
    state.refused = undefined;
  },
  status({ load: { jobs } }) {
    const job = jobs.find(({ phase }) => phase === 'waiting');
    return job && { state: 'working', activity: phrase('Waiting to start {{job}}', { job: excerpt(job.summary, 60) }) };
  },
};
