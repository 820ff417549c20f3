import type { Feature } from '../../engine/types';
import { excerpt, minute } from '../../format';
import { phrase } from '../../phrase';
import { loopStopped } from '../../prompts/guard';
import type { ToolCall } from '../../run/agent/tool-call';
import { isExempt } from '../../run/calls/exempt';
import { refuse } from '../../run/calls/verdicts';
import { notify } from '../../run/notices/feature';

interface Streak {
  fingerprint: string;
  error: string;
  failures: number;
  at: number;
  reported?: boolean;
}

interface LoopBreaker {
  /** By agent: `main`, or a subagent's id. */
  streaks: Record<string, Streak>;
}

declare module '../../engine/types' {
  interface Slices {
    loopBreaker: LoopBreaker;
  }
}

const maxFailures = 5;
/** The cause may lie outside, such as a server that is down, so one more try is allowed this often. */
const retryAfter = 5 * minute;

const agentOf = ({ subagentId }: ToolCall): string => subagentId ?? 'main';

/** Times, durations and process ids differ between failures that are the same. */
const gistOf = (output: string): string => output.replaceAll(/\d+/g, '0').slice(-500);

function forget(state: LoopBreaker, agent: string): void {
  delete state.streaks[agent];
}

function reset(state: LoopBreaker): void {
  for (const agent of Object.keys(state.streaks)) forget(state, agent);
}

export const loopBreaker: Feature<'loopBreaker'> = {
  name: 'loopBreaker',
  initial: { streaks: {} },
  on: {
    'tool.requested'(state, request, ctx) {
      const { call } = request;
      const streak = state.streaks[agentOf(call)];
      if (streak?.fingerprint !== call.fingerprint || streak.failures < maxFailures) return;
      if (!ctx.settings['loopBreaker.enabled'] || ctx.now - streak.at >= retryAfter || isExempt(call, ctx)) return;
      const reason = phrase('Failed the same way {{n}} times in a row', { n: streak.failures });
      refuse(ctx, request, { category: 'loop', reason, told: loopStopped(streak.failures) });
      if (streak.reported) return;
      streak.reported = true;
      notify(
        ctx,
        'warning',
        phrase('Stopped a call that keeps failing the same way: {{call}}', { call: excerpt(call.summary) }),
      );
    },
    'tool.finished'(state, { call, ok, output }, ctx) {
      const agent = agentOf(call);
      // A change that any agent makes may be the fix.
      if (ok && call.classification.findings.some(({ category }) => category !== 'network')) return reset(state);
      if (ok) return forget(state, agent);
      const { fingerprint } = call;
      const [streak, error] = [state.streaks[agent], gistOf(output)];
      const before = streak?.fingerprint === fingerprint && streak.error === error ? streak : { failures: 0 };
      state.streaks[agent] = { ...before, fingerprint, error, failures: before.failures + 1, at: ctx.now };
    },
    'turn.started'(state, { origin }) {
      if (origin === 'user') reset(state);
    },
    'subagent.stopped': (state, { id }) => forget(state, id),
    'context.started': reset,
  },
};
