import { z } from 'zod';
import type { Context, Feature, InputsOf, Run } from '../../engine/types';
import { second } from '../../format';
import { phrase, Refusal } from '../../phrase';
import type { AgentName } from '../agent/events';
import { wentThrough } from '../gates/feature';
import { ask, withdraw } from '../inbox/feature';
import { notify } from '../notices/feature';
import { currentContext } from '../usage/selectors';
import { end, launchAgain, requestLaunch, scheduleRestart, silenceQuestion } from './phases';
import { noteRefusal } from './refusals';
import type { Process } from './state';
import { status } from './status';

export const permissionModes = ['manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'] as const;

/** What the user chose for the run. */
export interface LaunchOptions {
  model?: string;
  permissionMode?: (typeof permissionModes)[number];
  worktree?: boolean;
  /** The id of a conversation from the user's own terminal, to go on with. `run.open` also takes `latest`. */
  conversation?: string;
  args: string[];
}

export interface Target {
  agent: AgentName;
  model?: string;
}

const commands = {
  'run.resume': { input: z.object({}), cli: true },
  'run.stop': { input: z.object({}), cli: true },
} as const;

declare module '../../engine/types' {
  interface Slices {
    process: Process;
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    'run.created': { options: LaunchOptions; prompt?: string };
    /** The run was read back from the store: whatever process it had is gone. */
    'app.restarted': object;
    'app.quitting': object;
    /** Ends the process, if any, and starts another. Only the renewal emits it. */
    'process.relaunch': Partial<Target> & { fresh: boolean };
  }
  interface JournalEntries {
    process: { change: 'launched' | 'exited' | 'crashed' | 'interrupted'; agent: AgentName; model?: string };
  }
}

/** A cold start takes a few seconds. Longer means a start-up dialog, or that hooks are turned off. */
const reportsWithin = 20 * second;

export const isLive = ({ process }: Run): boolean => process.phase !== 'exited' && process.phase !== 'interrupted';

function interrupt(state: Process, _event: object, ctx: Context): void {
  if (!isLive(ctx.run) && state.restartAt === undefined) return;
  if (state.next) state.target = { agent: state.next.agent, model: state.next.model };
  state.next = undefined;
  state.restartAt = undefined;
  end(state, 'interrupted', ctx);
  ctx.record({ kind: 'process', change: 'interrupted', ...state.target });
}

export const agentProcess: Feature<'process'> = {
  name: 'process',
  initial: {
    phase: 'exited',
    options: { args: [] },
    target: { agent: 'claude' },
    unsupervised: false,
    bridge: false,
    crashes: [],
  },
  commands,
  on: {
    'run.created'(state, { options }, ctx) {
      state.options = options;
      ctx.persist('or-refuse');
      requestLaunch(state, { agent: 'claude', model: options.model, fresh: true }, ctx);
    },
    'run.resume'(state, _command, ctx) {
      if (isLive(ctx.run)) return;
      state.crashes = [];
      state.refusals = undefined;
      state.seeksTrust = undefined;
      requestLaunch(state, { ...state.target, fresh: false }, ctx);
    },
    'run.stop'(state, _command, ctx) {
      if (state.phase === 'exited' && state.restartAt === undefined)
        throw new Refusal(phrase('This run has already ended.'));
      state.next = undefined;
      state.restartAt = undefined;
      if (state.launchedAt === undefined) {
        for (const gate of Object.keys(ctx.run.gates)) ctx.emit({ type: 'gate.abandon', gate });
        return end(state, 'exited', ctx);
      }
      state.phase = 'stopping';
      ctx.effect({ type: 'agent.stop' });
    },
    'process.relaunch'(state, { agent = state.target.agent, model, fresh }, ctx) {
      const next = { agent, model: model ?? (agent === state.target.agent ? state.target.model : undefined), fresh };
      if (state.launchedAt === undefined) return requestLaunch(state, next, ctx);
      state.phase = 'stopping';
      state.next = next;
      ctx.persist();
      ctx.effect({ type: 'agent.stop' });
    },
    'gate.closed'(state, { request, answer }, ctx) {
      if (request.type !== 'launch.requested' || state.phase !== 'starting') return;
      if (answer.outcome === 'denied') end(state, 'exited', ctx);
      if (!wentThrough(answer)) return;
      const target = { agent: answer.agent ?? request.agent, model: answer.model ?? request.model };
      const last = currentContext(ctx.run);
      const resumable = !(answer.fresh ?? request.fresh) && last?.prompted === true && last.agent === target.agent;
      const resume = resumable ? { sessionId: last.sessionId, transcript: last.transcript } : undefined;
      const launchId = `${ctx.run.id}-${ctx.newId()}`;
      state.target = target;
      state.isFresh = !resumable;
      state.launchId = launchId;
      state.launchedAt = ctx.now;
      ctx.persist();
      ctx.effect({ type: 'agent.launch', ...target, resume, launchId });
      ctx.record({ kind: 'process', change: 'launched', ...target });
    },
    'agent.unavailable'(state, { reason }, ctx) {
      state.failure = reason;
      end(state, 'exited', ctx);
      notify(ctx, 'warning', reason);
    },
    'launch.refused'(state, { refusal }, ctx) {
      if (state.phase !== 'starting') return;
      noteRefusal(state, refusal, ctx);
      launchAgain(state);
    },
    'bridge.lost'(state, _event, ctx) {
      if (state.phase !== 'starting' && state.phase !== 'running') return;
      noteRefusal(state, 'mods-off', ctx);
      if (state.phase === 'running') return;
      launchAgain(state);
      ctx.effect({ type: 'agent.stop' });
    },
    'process.rootLost'(state, _event, ctx) {
      notify(
        ctx,
        'warning',
        phrase('{{folder}} is gone, so the run goes on in its project.', { folder: state.root ?? '' }),
      );
      state.root = ctx.run.project;
    },
    'context.started'(state, { cwd }, ctx) {
      if (state.phase !== 'starting') return;
      if (state.seeksTrust) {
        state.seeksTrust = undefined;
        launchAgain(state);
        return ctx.effect({ type: 'agent.stop' });
      }
      state.phase = 'running';
      state.unsupervised = false;
      state.root = state.root ?? cwd;
      withdraw(ctx, silenceQuestion);
    },
    'agent.moved'(state, { root }, ctx) {
      state.root = root;
      ctx.persist();
    },
    'model.switched'(state, { to }) {
      state.target.model = to;
    },
    'bridge.changed'(state, { connected }) {
      state.bridge = connected;
    },
    'agent.exited'(state, { code, crashed }, ctx) {
      if (state.phase === 'interrupted') return;
      const unexpected = crashed && state.phase !== 'stopping';
      const hadStarted = state.phase === 'running' || state.crashes.length > 0;
      state.exitCode = code;
      end(state, 'exited', ctx);
      ctx.record({ kind: 'process', change: unexpected ? 'crashed' : 'exited', ...state.target });
      if (state.next) requestLaunch(state, state.next, ctx);
      else if (unexpected && hadStarted) scheduleRestart(state, ctx);
      else if (unexpected) notify(ctx, 'warning', phrase('The agent exited as it started. Its terminal says why.'));
    },
    'app.restarted': interrupt,
    'app.quitting': interrupt,
  },
  settle(state, ctx) {
    if (ctx.reached(state.restartAt)) requestLaunch(state, { ...state.target, fresh: false }, ctx);
    if (state.phase !== 'starting' || state.unsupervised || state.launchedAt === undefined) return;
    if (!ctx.reached(state.launchedAt + reportsWithin)) return;
    state.unsupervised = true;
    ask(ctx, {
      id: silenceQuestion,
      topic: silenceQuestion,
      kind: 'attention',
      title: phrase('This run is unsupervised'),
      detail: phrase(
        'The agent has not reported in. Answer any dialog in its terminal. If there is none, its hooks are turned off.',
      ),
      options: [],
    });
  },
  status,
};
