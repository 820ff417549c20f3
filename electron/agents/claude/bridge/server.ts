import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { minute, second } from '@core/format';
import { z } from 'zod';
import { apiUsage } from '../transcript';

export type BridgeAction = 'submit' | 'fork' | 'clear' | 'compact' | 'goal';

const result = z.object({
  error: z.string().optional(),
  dropped: z.string().optional(),
  usage: apiUsage.optional().catch(undefined),
  usd: z.number().optional().catch(undefined),
});
export type BridgeResult = z.output<typeof result>;

/** The mod's request gives up after ten minutes. */
export const pollLasts = 5 * minute;
/** A mod that is loaded asks for its next order within moments. */
const pollsWithin = 4 * second;
/** Generous, since a swamped machine must not cost a run its bridge. */
const goneAfter = 15 * second;

/** Sentinel's end of the bridge mod, which asks for one order at a time with a long poll. */
export class BridgeServer extends EventEmitter<{ poll: []; connected: [boolean] }> {
  connected = false;
  #gaveUp = false;
  #poll?: ServerResponse;
  #absence?: Promise<boolean>;
  #serial = 0;
  readonly #pending = new Map<number, (result: BridgeResult) => void>();

  /** Resolves once the poll is answered. */
  async next(response: ServerResponse): Promise<void> {
    this.#poll?.end('{}');
    this.#poll = response;
    this.#setConnected(true);
    const timer = setTimeout(() => this.#answer(response, {}), pollLasts);
    this.emit('poll');
    await once(response, 'close');
    clearTimeout(timer);
    if (this.#poll === response) this.#poll = undefined;
  }

  result(body: unknown): void {
    const answer = z.object({ id: z.number(), result }).parse(body);
    this.#pending.get(answer.id)?.(answer.result);
    this.#pending.delete(answer.id);
  }

  /** Undefined if the mod is not there, and so the order was never given. */
  async order(action: BridgeAction, text?: string): Promise<BridgeResult | undefined> {
    const signal = AbortSignal.timeout(pollsWithin);
    while (!this.#poll && !this.#gaveUp) await once(this, 'poll', { signal }).catch(() => this.#setConnected(false));
    const poll = this.#poll;
    if (!poll) return undefined;
    const id = ++this.#serial;
    this.#answer(poll, { id, action, text });
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  /** Ask only when the client has just been heard from: one that stands still does not poll either. */
  isGone(): Promise<boolean> {
    // A start can take any time, and its first poll comes last.
    const isStarting = !this.connected && !this.#gaveUp;
    if (this.#poll || isStarting) return Promise.resolve(false);
    return (this.#absence ??= once(this, 'poll', { signal: AbortSignal.timeout(goneAfter) })
      .then(
        () => false,
        () => true,
      )
      .finally(() => (this.#absence = undefined)));
  }

  close(): void {
    this.#poll?.destroy();
    this.removeAllListeners('connected');
  }

  #answer(poll: ServerResponse, order: object): void {
    if (this.#poll === poll) this.#poll = undefined;
    poll.end(JSON.stringify(order));
  }

  #setConnected(connected: boolean): void {
    this.#gaveUp = !connected;
    if (connected !== this.connected) this.emit('connected', (this.connected = connected));
  }
}
