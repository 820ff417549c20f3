import { setTimeout as sleep } from 'node:timers/promises';
import { advance, conclude, type Request, type Result, tell } from '@core/app/phone/delivery';
import type { Ledger, Situation } from '@core/app/phone/ledger';
import { mattersIn } from '@core/app/phone/matters';
import { afterFailure, retryDelay, type Setback, troubleOf } from '@core/app/phone/pace';
import { type Answer, takeTap } from '@core/app/phone/taps';
import type { Note, Pairing } from '@core/app/phone/types';
import { second } from '@core/format';
import type { Phrase } from '@core/phrase';
import type { Host } from '../../host/host';
import { coalesce } from '../../system/coalesce';
import { failureOf, Ntfy } from './ntfy';
import { newToken } from './pairing';
import type { Paired } from './stored';

/** Timers stand still while a laptop sleeps, so a long wait is checked in parts. */
const longestTimer = 30 * second;
/** A connection that ends sooner counts as one more failure in a row, so that reconnecting keeps within the rates. */
const steadyAfter = 30 * second;

interface Keeper {
  save(paired: Paired): void;
  showTrouble(trouble: Phrase | undefined): void;
}

/** The open line to one paired phone: it makes the requests that the core asks for, and listens for taps. */
export class Line {
  readonly pairing: Pairing;
  readonly #host: Host;
  readonly #keeper: Keeper;
  readonly #closed = new AbortController();
  readonly #ntfy: Ntfy;
  #ledger: Ledger;
  #isSending = false;
  #timer?: NodeJS.Timeout;
  /** Why no tap can arrive at the moment. */
  #deafness?: Setback;

  constructor(host: Host, { pairing, ledger }: Paired, keeper: Keeper) {
    this.pairing = pairing;
    this.#host = host;
    this.#ledger = ledger;
    this.#keeper = keeper;
    this.#ntfy = new Ntfy(pairing, host.environment, this.#closed.signal);
    this.#listen().catch(this.#logError);
    this.look();
  }

  /** Soon, and so at start-up only once the stored runs are back. */
  readonly look = coalesce(100, () => void this.#send().catch(this.#logError));

  tell(note: Note): void {
    this.#keep(tell(this.#ledger, newToken(), note));
    this.look();
  }

  close(): void {
    this.#closed.abort();
    clearTimeout(this.#timer);
  }

  get #isOpen(): boolean {
    return !this.#closed.signal.aborted;
  }

  readonly #logError = (error: unknown): void => this.#host.log.error('The line to the phone failed', error);

  #situation(): Situation {
    const { runs, world, settings } = this.#host;
    return {
      now: Date.now(),
      away: world.state.away === true,
      server: this.pairing.server,
      settings: settings.for(),
      matters: mattersIn(runs.list().map((run) => run.view())),
      newToken,
    };
  }

  #keep(ledger: Ledger): void {
    if (!this.#isOpen) return;
    if (ledger !== this.#ledger) this.#keeper.save({ pairing: this.pairing, ledger });
    this.#ledger = ledger;
    this.#keeper.showTrouble(troubleOf(ledger.pace, this.#deafness, this.pairing.server, Date.now()));
  }

  async #send(): Promise<void> {
    if (this.#isSending || !this.#isOpen) return;
    clearTimeout(this.#timer);
    const { ledger, request, wakeAt } = advance(this.#ledger, this.#situation());
    this.#keep(ledger);
    if (request) {
      this.#isSending = true;
      const result = await this.#perform(request).catch((error: unknown) => ({ failure: failureOf(error) }));
      this.#isSending = false;
      this.#keep(conclude(this.#ledger, request, result, Date.now()));
      this.look();
    } else if (wakeAt !== undefined) {
      this.#timer = setTimeout(this.look, Math.min(wakeAt - Date.now(), longestTimer));
    }
  }

  async #perform(request: Request): Promise<Result> {
    if (request.type === 'look') return { isOnServer: await this.#ntfy.has(request.id, request.kind === 'receipt') };
    await (request.type === 'publish' ? this.#ntfy.publish(request.letter) : this.#ntfy.withdraw(request.id));
    return { isOnServer: request.type === 'publish' };
  }

  async #listen(): Promise<void> {
    let setback: Setback | undefined;
    while (this.#isOpen) {
      const startedAt = Date.now();
      const ending = await this.#hearTaps().catch((error: unknown) => error);
      const wasSteady = !this.#deafness && Date.now() - startedAt > steadyAfter;
      setback = afterFailure(wasSteady ? undefined : setback, failureOf(ending), Date.now());
      this.#deafness = afterFailure(this.#deafness, setback.failure, Date.now());
      this.#keep(this.#ledger);
      await sleep(retryDelay(setback), undefined, { signal: this.#closed.signal }).catch(() => undefined);
    }
  }

  async #hearTaps(): Promise<void> {
    for await (const tap of this.#ntfy.taps(this.#ledger.lastTap)) {
      if (!this.#isOpen) return;
      this.#deafness = undefined;
      this.#keep(tap ? takeTap(this.#ledger, tap, this.#situation(), (answer) => this.#give(answer)) : this.#ledger);
      if (tap) this.look();
    }
  }

  #give({ runId, asking, option }: Answer): boolean {
    try {
      this.#host.runs.get(runId).dispatch({ type: 'inbox.answerFromPhone', asking, option });
      return true;
    } catch (error) {
      this.#host.log.error(`Run ${runId} did not take an answer from the phone`, error);
      return false;
    }
  }
}
