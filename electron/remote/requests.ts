import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { CommandResult } from '@core/app/commands';
import { describeAct, describeFate, isAct } from '@core/app/hosts/acts';
import { second } from '@core/format';
import { type Phrase, phrase } from '@core/phrase';
import type { LinkMemory } from './memory';
import type { Request, ToHost } from './protocol';

/** How long a caller waits for the link to come back. */
const graceMs = 20 * second;
/** An older request is not sent again: after a night's sleep, the user may no longer mean it. */
const freshFor = 90 * second;

interface Waiting {
  request: Request;
  sentAt: number;
  answer: (result: CommandResult) => void;
}

/** What has been asked of a host. An act's fate goes to its caller or, if none waits any more, out as `late`. */
export class Requests extends EventEmitter<{ late: [id: string, fate: Phrase] }> {
  readonly #waiting = new Map<string, Waiting>();
  #grace?: NodeJS.Timeout;

  constructor(
    private readonly host: string,
    private readonly memory: LinkMemory,
    private readonly send: (message: ToHost) => void,
  ) {
    super();
  }

  ask(request: Request): Promise<CommandResult> {
    const id = randomUUID();
    if (request.type === 'command' && isAct(request.name))
      this.memory.change({ unsettled: { ...this.#unsettled, [id]: describeAct(request.name, request.input) } });
    return new Promise((answer) => {
      this.#waiting.set(id, { request, sentAt: Date.now(), answer });
      this.send({ type: 'request', id, request });
    });
  }

  settle(id: string, result: CommandResult): void {
    const { [id]: what, ...unsettled } = this.#unsettled;
    const wasAwaited = this.#answer(id, result);
    if (!what) return;
    if (!wasAwaited) this.emit('late', id, describeFate(what, result));
    if (this.memory.change({ unsettled })) this.send({ type: 'heard', id });
  }

  linkDown(): void {
    this.#grace ??= setTimeout(() => this.stopWaiting(), graceMs);
  }

  linkUp(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    for (const id of new Set([...Object.keys(this.#unsettled), ...this.#waiting.keys()])) {
      const { request, sentAt = 0 } = this.#waiting.get(id) ?? {};
      if (request && Date.now() - sentAt < freshFor) this.send({ type: 'request', id, request });
      else if (id in this.#unsettled) this.send({ type: 'inquiry', id });
      else this.#giveUp(id);
    }
  }

  stopWaiting(): void {
    clearTimeout(this.#grace);
    for (const id of this.#waiting.keys()) this.#giveUp(id);
  }

  get #unsettled(): Record<string, Phrase> {
    return this.memory.value.unsettled;
  }

  #answer(id: string, result: CommandResult): boolean {
    this.#waiting.get(id)?.answer(result);
    return this.#waiting.delete(id);
  }

  #giveUp(id: string): void {
    const broke = phrase('The link to {{host}} broke before it answered.', { host: this.host });
    const unsure = phrase('{{broke}} Do not repeat this: once it is back, Sentinel tells you whether this arrived.', {
      broke,
    });
    this.#answer(id, { ok: false, reason: id in this.#unsettled ? unsure : broke });
  }
}
