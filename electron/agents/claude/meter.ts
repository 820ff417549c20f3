import { phrase } from '@core/phrase';
import type { TokenUsage } from '@core/run/agent/events';
import { z } from 'zod';
import type { RunHandle } from '../../host/run-handle';
import { type StatusPayload, statusPayload, statusReport } from './status-line';
import { apiUsage, finalCost, TranscriptFollower } from './transcript';

const bridgeStep = z.object({
  sessionId: z.string(),
  response: apiUsage
    .and(z.object({ model: z.string().optional() }))
    .optional()
    .catch(undefined),
  usd: z.number().nonnegative().optional(),
  contextTokens: z.number().positive().optional().catch(undefined),
});

/** A mod gets only the sum of a response's passes, as with the advisor. The client's own count is that of the last. */
function lastPass<Usage extends TokenUsage>(sum: Usage, tokens = sum.tokens): Usage {
  if (tokens >= sum.tokens) return sum;
  const cacheRead = Math.min(sum.cacheRead, tokens);
  return { ...sum, tokens, cacheRead, cacheWritten: Math.min(sum.cacheWritten, tokens - cacheRead) };
}

interface Followed {
  sessionId: string;
  transcript: TranscriptFollower;
}

/**
 * Reports tokens and cost. The status line lags, so each response is also taken from the bridge or, without one, from
 * the transcript.
 */
export class Meter {
  readonly #run: RunHandle;
  readonly #configuredWindow?: number;
  #current?: Followed;
  /** The context before a clear, until its final cost has been found. */
  #ended?: Followed;
  /** The status line can run before SessionStart names its context. */
  #early?: StatusPayload;
  #window?: { size?: number; usable?: number };

  constructor(run: RunHandle, configuredWindow: number | undefined) {
    this.#run = run;
    this.#configuredWindow = configuredWindow;
  }

  follow(sessionId: string, transcript: string, announce: () => void): void {
    if (this.#current?.sessionId !== sessionId) this.close();
    this.#current = { sessionId, transcript: new TranscriptFollower(transcript) };
    announce();
    if (this.#early?.session_id === sessionId) this.#report(this.#early);
    this.#early = undefined;
  }

  status(body: unknown): void {
    const payload = statusPayload.safeParse(body).data;
    if (!payload) {
      const text = phrase('Claude Code sent a status that Sentinel could not read. A newer Sentinel may be needed.');
      return this.#run.dispatch({ type: 'notice.raise', kind: 'warning', text });
    }
    this.#settleCost();
    if (payload.session_id !== this.#current?.sessionId) this.#early = payload;
    this.catchUp();
    this.#report(payload);
  }

  step(body: unknown): void {
    const { sessionId, response, usd, contextTokens } = bridgeStep.parse(body);
    if (response?.tokens)
      this.#run.dispatch({ type: 'response.seen', sessionId, ...lastPass(response, contextTokens) });
    if (usd !== undefined) this.#run.dispatch({ type: 'cost.reported', sessionId, usd });
  }

  /** The client has moved the transcript, with all that it held. */
  followMove(path: string): void {
    if (this.#current) this.#current.transcript.path = path;
  }

  catchUp(): void {
    if (!this.#current || this.#run.state.process.bridge) return;
    const { sessionId, transcript } = this.#current;
    const warn = () => {
      const text = phrase(
        'Claude Code wrote a transcript line that Sentinel could not read. The context meter may lag.',
      );
      this.#run.dispatch({ type: 'notice.raise', kind: 'warning', text });
    };
    for (const { model, usage } of transcript.newResponses(warn))
      this.#run.dispatch({ type: 'response.seen', sessionId, model, ...usage });
  }

  /** Ends the current context. The one before it may still be open, if no status line ran in between. */
  close(): void {
    this.#settleCost();
    this.#ended = this.#current;
    this.#settleCost();
  }

  #report(payload: StatusPayload): void {
    const size = payload.context_window?.context_window_size;
    const report = statusReport(payload, this.#window?.size === size ? this.#window?.usable : this.#configuredWindow);
    this.#window = { size, usable: report.window };
    const usd = payload.cost?.total_cost_usd;
    if (usd !== undefined) this.#run.dispatch({ type: 'cost.reported', sessionId: payload.session_id, usd });
    this.#run.dispatch({ type: 'status.reported', ...report });
  }

  #settleCost(): void {
    if (!this.#ended) return;
    const { sessionId, transcript } = this.#ended;
    const usd = finalCost(transcript.path, () => {
      const text = phrase('Claude Code wrote a final cost that Sentinel could not read. The cost may be too low.');
      this.#run.dispatch({ type: 'notice.raise', kind: 'warning', text });
      this.#ended = undefined;
    });
    if (usd === undefined) return;
    this.#run.dispatch({ type: 'cost.reported', sessionId, usd });
    this.#ended = undefined;
  }
}
