import type { Context, Feature, Run } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { metTheSandbox } from '../../prompts/guard';
import { say } from '../../run/agenda/outbox';
import { undecidedCalls } from '../../run/calls/requests';
import { notify } from '../../run/notices/feature';
import { isRenewing, renew } from '../../run/renewal/selectors';
import { finiteBackground, isIdle } from '../../run/turn/selectors';
import type { Settings } from '../../settings/schema';

/** What is fixed for as long as the client's process lives. */
interface Terms {
  hosts: string[];
}

interface Permit {
  /** Those of the current launch. Absent if it began without the permit. */
  terms?: Terms;
  /** Why that launch has no sandbox. */
  lack?: Phrase;
  /** This turn started background work, which the run's own list shows only once the turn ends. */
  startedBackground: boolean;
  /** This context knows how to ask for more than the sandbox gives. */
  explained: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    permit: Permit;
  }
  interface Events {
    'sandbox.probed': { lack?: Phrase };
  }
}

declare module '../../app/commands' {
  interface AppCommands {
    /** Entries for `permit.commands`, from the project's scripts. */
    'permit.suggest'(input: { project: string }): string[];
  }
}

const by = 'permit';
const signsOfTheSandbox = [
  /read-only file system|EROFS|EPERM|operation not permitted/i,
  /network allowlist|tunnel.*\b403\b|E403/i,
  /ECONNREFUSED|connection refused|couldn't connect|could not resolve host|ENOTFOUND|EAI_AGAIN/i,
];

const termsOf = (settings: Settings): Terms | undefined =>
  settings['permit.enabled'] ? { hosts: settings['permit.hosts'] } : undefined;

/** The call waits for a launch that will never run it, so nobody need be asked. */
export const awaitsRelaunch = ({ gates }: Run, gate: string): boolean => gates[gate]?.holders.includes(by) ?? false;

/** Nothing runs that ending the process would cut short: it is idle, or about to start a shell command. */
function isAtBoundary(state: Permit, run: Run): boolean {
  if (run.turn.calls.length > 0 || finiteBackground(run).length > 0 || run.outbox.sending) return false;
  const waiting = Object.values(run.gates);
  if (isIdle(run)) return waiting.length === 0;
  const isNewCommand = ({ request, holders }: Run['gates'][string]): boolean =>
    request.type === 'tool.requested' &&
    request.call.action.kind === 'shell' &&
    !request.call.subagentId &&
    !holders.length;
  return !state.startedBackground && waiting.length > 0 && waiting.every(isNewCommand);
}

function takeUp(ctx: Context): void {
  for (const { gate } of undecidedCalls(ctx.run)) ctx.emit({ type: 'gate.hold', gate, by });
  renew(ctx, { cause: by, notes: 'none', context: 'keep' });
}

/** Keeps the client's sandbox in step with the permit. What the permit lets through is in ruling.ts. */
export const permit: Feature<'permit'> = {
  name: 'permit',
  // A handoff that is due goes first, and a run that a budget holds is not restarted.
  after: ['autopilot', 'budget'],
  initial: { startedBackground: false, explained: false },
  on: {
    'gate.closed'(state, { request }, ctx) {
      if (request.type !== 'launch.requested') return;
      state.terms = termsOf(ctx.settings);
      if (!state.terms) state.lack = undefined;
    },
    'sandbox.probed'(state, { lack }, ctx) {
      if (lack && !state.lack)
        notify(ctx, 'warning', phrase('The permit covers only listed commands. {{lack}}', { lack }));
      state.lack = lack;
    },
    'tool.finished'(state, { call, output, backgroundId }, ctx) {
      if (backgroundId) state.startedBackground = true;
      const wasConfined =
        call.action.kind === 'shell' && call.client?.sandboxed && !ctx.run.guard.unconfined.includes(call.id);
      if (!wasConfined || state.explained || !signsOfTheSandbox.some((sign) => sign.test(output))) return;
      state.explained = true;
      say(ctx, { source: by, purpose: 'notice', text: metTheSandbox, when: 'along' });
    },
    'turn.ended'(state) {
      state.startedBackground = false;
    },
    'context.started'(state) {
      state.explained = false;
    },
  },
  settle(state, ctx) {
    const { phase, target } = ctx.run.process;
    if (phase !== 'running' || target.agent !== 'claude' || isRenewing(ctx.run) || ctx.run.renewal.restart) return;
    const isCurrent = state.terms?.hosts.join() === termsOf(ctx.settings)?.hosts.join();
    if (!isCurrent && isAtBoundary(state, ctx.run)) takeUp(ctx);
  },
};
