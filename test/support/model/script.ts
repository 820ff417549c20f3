import { until } from '../until';
import type { ReplyLike } from './replies';
import { type ModelRequest, newestText, type RequestKind } from './requests';

type Route = (request: ModelRequest) => ReplyLike | undefined | Promise<ReplyLike | undefined>;

/** What the model answers, and what it was asked. */
export class Script {
  readonly requests: ModelRequest[] = [];
  /** Replies that no main request has taken yet. */
  readonly pending: ReplyLike[] = [];
  /** Sees every request first, of any kind. Return nothing to leave it to the queue. */
  route: Route | undefined;

  /** Queues replies for the main conversation. When the queue is empty the model says "ok". */
  reply(...replies: ReplyLike[]) {
    this.pending.push(...replies);
  }

  of(kind: RequestKind) {
    return this.requests.filter((request) => request.kind === kind);
  }

  main() {
    return this.of('main');
  }

  /** The first request, past or future, whose newest text has `text`. */
  waitFor(text: string | RegExp, kind: RequestKind = 'main') {
    const matches = (newest: string) => (typeof text === 'string' ? newest.includes(text) : text.test(newest));
    return until(() => this.of(kind).find((request) => matches(newestText(request))), `a ${kind} request with ${text}`);
  }

  async answer(request: ModelRequest) {
    return (await this.route?.(request)) ?? (request.kind === 'main' ? this.pending.shift() : undefined);
  }
}
