import type { Feature } from '../../engine/types';
import { excerpt, minute } from '../../format';
import { phrase } from '../../phrase';
import { cycleStopped, loopStopped } from '../../prompts/guard';
import type { ToolCall } from '../../run/agent/tool-call';
import { isExempt } from '../../run/calls/exempt';
import { refuse } from '../../run/calls/verdicts';
import { notify } from '../../run/notices/feature';
import { type Attempt, loopIn, maxRounds, remembered } from './cycle';

interface History {
  attempts: Attempt[];
  at: number;
  reported?: boolean;
}

interface LoopBreaker {
  /** Since the first failure after the last change, by agent: `main`, or a subagent's id. */
  histories: Record<string, History>;
}

declare module '../../engine/types' {
  interface Slices {
    loopBreaker: LoopBreaker;
  }
}

/** The cause may lie outside, such as a server that is down, so one more try is allowed this often. */
const retryAfter = 5 * minute;

const agentOf = ({ subagentId }: ToolCall): string => subagentId ?? 'main';

/** Times, durations and process ids differ between failures that are the same. */
const gistOf = (output: string): string => output.replaceAll(/\d+/g, '0').slice(-500);

function forget(state: LoopBreaker, agent: string): void {
  delete state.histories[agent];
}

function reset(state: LoopBreaker): void {
  for (const agent of Object.keys(state.histories)) forget(state, agent);
}

export const loopBreaker: Feature<'loopBreaker'> = {
  name: 'loopBreaker',
  initial: { histories: {} },
  on: {
    'tool.requested'(state, request, ctx) {
      const { call } = request;
      const history = state.histories[agentOf(call)];
      const loop = history && loopIn(history.attempts);
      if (!history || !loop?.failing.includes(call.fingerprint)) return;
      if (!ctx.settings['loopBreaker.enabled'] || ctx.now - history.at >= retryAfter || isExempt(call, ctx)) return;
      const isAlone = loop.length === 1;
      const reason = isAlone
        ? phrase('Failed the same way {{n}} times in a row', { n: maxRounds })
        : phrase('Part of a cycle that failed the same way {{n}} times', { n: maxRounds });
      refuse(ctx, request, { category: 'loop', reason, told: (isAlone ? loopStopped : cycleStopped)(maxRounds) });
      if (history.reported) return;
      history.reported = true;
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
      const before = state.histories[agent];
      if (ok && !before?.attempts.some((attempt) => !attempt.ok)) return forget(state, agent);
      const attempt = { fingerprint: call.fingerprint, result: gistOf(output), ok };
      const attempts = [...(before?.attempts ?? []), attempt].slice(-remembered);
      state.histories[agent] = { attempts, at: ctx.now, reported: before?.reported && loopIn(attempts) !== undefined };
    },
    'turn.started'(state, { origin }) {
      if (origin === 'user') reset(state);
    },
    'subagent.stopped': (state, { id }) => forget(state, id),
    'context.started': reset,
  },
};
