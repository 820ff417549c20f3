import { randomUUID } from 'node:crypto';
import type { CommandResult } from '@core/app/commands';
import { second } from '@core/format';
import { phrase } from '@core/phrase';
import { remembersRequests, type Request, type ToHost } from './protocol';

/** How long a request that was under way waits for the link to come back. */
const graceMs = 20 * second;

interface Pending {
  request: Request;
  sentAt: number;
  settle: (result: CommandResult) => void;
}

/** What has been asked of a host. Each request is carried out once, or its caller is told that it may not have been. */
export class Requests {
  readonly #pending = new Map<string, Pending>();
  #instance?: string;
  #grace?: NodeJS.Timeout;

  constructor(
    private readonly host: string,
    private readonly send: (message: ToHost) => void,
  ) {}

  ask(request: Request): Promise<CommandResult> {
    const id = randomUUID();
    return new Promise((settle) => {
      this.#pending.set(id, { request, sentAt: Date.now(), settle });
      this.send({ type: 'request', id, request });
    });
  }

  settle(id: string, result: CommandResult): void {
    this.#pending.get(id)?.settle(result);
    this.#pending.delete(id);
  }

  linkDown(): void {
    this.#grace ??= setTimeout(() => this.abandon(), graceMs);
  }

  /** Asks again only a process that would remember having answered. */
  linkUp(instance: string): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    for (const [id, { request, sentAt }] of this.#pending) {
      const isRemembered = instance === this.#instance && Date.now() - sentAt < remembersRequests / 2;
      if (isRemembered) this.send({ type: 'request', id, request });
      else this.#giveUp(id);
    }
    this.#instance = instance;
  }

  abandon(): void {
    clearTimeout(this.#grace);
    for (const id of this.#pending.keys()) this.#giveUp(id);
  }

  #giveUp(id: string): void {
    const reason = phrase(
      'The link to {{host}} broke before it answered. Look whether this arrived before you repeat it.',
      {
        host: this.host,
      },
    );
    this.settle(id, { ok: false, reason });
  }
}
