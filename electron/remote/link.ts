import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { excerpt, minute, second } from '@core/format';
import { type Phrase, phrase, Refusal, verbatim } from '@core/phrase';
import { thisBuild } from './build';
import { install, lacksNode } from './install';
import { prove } from './keys';
import { type Misfit, send, silentAtMost, type ToDesktop, type ToHost } from './protocol';
import { gatewayCommand, type Session, type Ssh } from './ssh';

const welcomedWithin = minute;
/** A link that breaks sooner does not reset the back-off. */
const steadyAfter = 10 * second;

export const retryDelay = (failures: number): number => Math.min(second * 2 ** (failures - 1), minute);

function whyRefused(misfit: Misfit, theirs: string, ours: string): Phrase {
  switch (misfit.why) {
    case 'key':
      return phrase('Sentinel there learns a new key only when it starts. Run "sentinel quit" there, and try again.');
    case 'newer':
      return phrase('It runs Sentinel {{theirs}}, which is newer than this {{ours}}. Upgrade the app.', {
        theirs,
        ours,
      });
    case 'upgrading':
      return phrase('It is being upgraded.');
    case 'busy': {
      const upgrade = phrase('It runs Sentinel {{theirs}}, and is upgraded to {{ours}} once it is idle.', {
        theirs,
        ours,
      });
      if (!misfit.atWork) return upgrade;
      return phrase(
        '{{upgrade}} At work: {{runs}}. Questions kept for you until then: {{n}}. To upgrade now, run "sentinel quit" there.',
        { upgrade, runs: excerpt(misfit.atWork.join(', '), 200), n: misfit.waiting ?? 0 },
      );
    }
  }
}

/** Why a connection has ended. `isPassing`: the old version is closing for an upgrade. */
export interface Outage {
  cause: Phrase;
  isPassing: boolean;
  misfit?: Misfit;
}

/** The connection to one host, made again and again until it is closed. */
export class Link extends EventEmitter<{ message: [message: ToDesktop]; down: [outage: Outage] }> {
  isUp = false;
  readonly #ssh: Ssh;
  readonly #privateKey: string;
  #session?: Session;
  #isClosed = false;
  #waiting = new AbortController();

  constructor(ssh: Ssh, privateKey: string) {
    super();
    this.#ssh = ssh;
    this.#privateKey = privateKey;
  }

  /** Dropped while the link is down. */
  send(message: ToHost): void {
    if (this.isUp && this.#session) send(this.#session.input, message);
  }

  async keepUp(): Promise<void> {
    let upgradedAt: number | undefined;
    for (let failures = 1; !this.#isClosed; failures++) {
      const { cause, upAt, misfit } = await this.#connect(true);
      if (this.#isClosed) return;
      if (upAt !== undefined && Date.now() - upAt > steadyAfter) failures = 1;
      if (upAt !== undefined) upgradedAt = undefined;
      // Nothing is served there until the next try. Only once, in case the old version keeps coming back.
      if (misfit?.why === 'upgrading' && upgradedAt === undefined) failures = 1;
      if (misfit?.why === 'upgrading') upgradedAt = Date.now();
      this.emit('down', { cause, misfit, isPassing: Date.now() - (upgradedAt ?? 0) < steadyAfter });
      this.#waiting = new AbortController();
      await sleep(retryDelay(failures), undefined, { signal: this.#waiting.signal }).catch(() => {});
    }
  }

  retryNow(): void {
    this.#waiting.abort();
  }

  close(): void {
    this.#isClosed = true;
    this.isUp = false;
    this.#session?.end();
    this.retryNow();
  }

  /** Resolves when the connection has ended. */
  async #connect(mayInstall: boolean): Promise<{ cause: Phrase; upAt?: number; misfit?: Misfit }> {
    const build = thisBuild();
    const seen: { theirs: string; upAt?: number; isAbsent?: boolean; misfit?: Misfit } = { theirs: '' };
    const session = this.#ssh(gatewayCommand(build.id, 'attach'), (message) => {
      if (message.type === 'welcome') {
        clearTimeout(timer);
        timer = endIn(silentAtMost);
        seen.upAt = Date.now();
        this.isUp = true;
      }
      if (this.isUp) {
        timer.refresh();
        this.emit('message', message);
      } else if (message.type === 'greeting') {
        seen.theirs = message.build.id;
        send(session.input, { type: 'hello', build, signature: prove(this.#privateKey, message.challenge) });
      } else if (message.type === 'refused') {
        seen.misfit = message;
        session.end(whyRefused(message, seen.theirs, build.id));
      } else if (message.type === 'absent') {
        seen.isAbsent = message.what === 'sentinel';
        session.end(seen.isAbsent ? undefined : lacksNode);
      } else if (message.type === 'failed') {
        session.end(message.reason);
      }
    });
    // Through the user's shared connection, ssh's own keep-alive does not apply.
    const endIn = (ms: number) => setTimeout(() => session.end(phrase('The host did not answer in time.')), ms);
    let timer = endIn(welcomedWithin);
    this.#session = session;
    const { cause } = await session.ended;
    clearTimeout(timer);
    this.isUp = false;
    if (!seen.isAbsent || !mayInstall) return { cause, ...seen };
    try {
      await install(this.#ssh);
    } catch (error) {
      return { cause: error instanceof Refusal ? error.reason : verbatim(String(error)) };
    }
    return this.#isClosed ? { cause } : this.#connect(false);
  }
}
