import { phrase } from '@core/phrase';
import { z } from 'zod';
import type { RunHandle } from '../../host/run-handle';
import { type StatusPayload, statusPayload, statusReport } from './status-line';
import { finalCost, TranscriptFollower } from './transcript';

const bridgeFigures = z.object({
  sessionId: z.string(),
  usd: z.number().nonnegative().optional().catch(undefined),
  tokens: z.number().positive().optional().catch(undefined),
});

/** The client writes its transcript about a tenth of a second late. */
const writtenWithin = 250;

interface Followed {
  sessionId: string;
  transcript: TranscriptFollower;
}

/**
 * Reports tokens and cost. The bridge gives both before each request. The status line lags, and so does the transcript,
 * which alone tells what each response did to the cache.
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
  #nextLook?: NodeJS.Timeout;

  constructor(run: RunHandle, configuredWindow: number | undefined) {
    this.#run = run;
    this.#configuredWindow = configuredWindow;
  }

  follow(sessionId: string, transcript: string, announce: () => void, isFork = false): void {
    if (this.#current?.sessionId !== sessionId) this.close();
    this.#current = { sessionId, transcript: new TranscriptFollower(transcript, isFork) };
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

  figures(body: unknown): void {
    this.#run.dispatch({ type: 'context.measured', ...bridgeFigures.parse(body) });
  }

  /** The client has moved the transcript, with all that it held. */
  followMove(path: string): void {
    if (this.#current) this.#current.transcript.path = path;
  }

  /** Before a request. With the bridge's figures at hand, the client need not wait for the transcript to be read. */
  keepUp(): void {
    if (!this.#run.state.process.bridge) this.catchUp();
    this.catchUpSoon();
  }

  catchUpSoon(): void {
    clearTimeout(this.#nextLook);
    this.#nextLook = setTimeout(() => this.catchUp(), writtenWithin);
  }

  catchUp(): void {
    if (!this.#current) return;
    const isLate = this.#run.state.process.bridge;
    const { sessionId, transcript } = this.#current;
    const warn = () => {
      const text = phrase(
        'Claude Code wrote a transcript line that Sentinel could not read. The context meter may lag.',
      );
      this.#run.dispatch({ type: 'notice.raise', kind: 'warning', text });
    };
    for (const { model, usage } of transcript.newResponses(warn))
      this.#run.dispatch({ type: 'response.seen', sessionId, model, isLate, ...usage });
  }

  /** Ends the current context. The one before it may still be open, if no status line ran in between. */
  close(): void {
    clearTimeout(this.#nextLook);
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
