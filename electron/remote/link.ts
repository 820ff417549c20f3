import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { minute, second } from '@core/format';
import { type Phrase, phrase, Refusal, verbatim } from '@core/phrase';
import { thisBuild } from './build';
import { install, lacksNode } from './install';
import { prove } from './keys';
import { send, type ToDesktop, type ToHost } from './protocol';
import { gatewayCommand, type Session, type Ssh } from './ssh';

const welcomedWithin = minute;
/** A link that breaks sooner does not reset the back-off. */
const steadyAfter = 10 * second;

export const retryDelay = (failures: number): number => Math.min(second * 2 ** (failures - 1), minute);

const refusals = {
  key: () => phrase('Sentinel there learns a new key only when it starts. Run "sentinel quit" there, and try again.'),
  busy: (theirs: string, ours: string) =>
    phrase('It runs Sentinel {{theirs}}, and is upgraded to {{ours}} once it is idle.', { theirs, ours }),
  newer: (theirs: string, ours: string) =>
    phrase('It runs Sentinel {{theirs}}, which is newer than this {{ours}}. Upgrade the app.', { theirs, ours }),
  upgrading: () => phrase('It is being upgraded.'),
};

/** The connection to one host, made again and again until it is closed. */
export class Link extends EventEmitter<{ message: [message: ToDesktop]; down: [cause: Phrase, isPassing: boolean] }> {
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
    let upgradedAt = 0;
    for (let failures = 1; !this.#isClosed; failures++) {
      const { cause, upAt, isUpgrading } = await this.#connect(true);
      if (this.#isClosed) return;
      if (upAt !== undefined && Date.now() - upAt > steadyAfter) failures = 1;
      if (isUpgrading) upgradedAt = Date.now();
      // The old version takes a moment to close.
      this.emit('down', cause, Date.now() - upgradedAt < steadyAfter);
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
  async #connect(mayInstall: boolean): Promise<{ cause: Phrase; upAt?: number; isUpgrading?: boolean }> {
    const build = thisBuild();
    const seen: { theirs: string; upAt?: number; isAbsent?: boolean; isUpgrading?: boolean } = { theirs: '' };
    const session = this.#ssh(gatewayCommand(build.id, 'attach'), (message) => {
      if (message.type === 'welcome') {
        clearTimeout(timer);
        seen.upAt = Date.now();
        this.isUp = true;
      }
      if (this.isUp) {
        this.emit('message', message);
      } else if (message.type === 'greeting') {
        seen.theirs = message.build.id;
        send(session.input, { type: 'hello', build, signature: prove(this.#privateKey, message.challenge) });
      } else if (message.type === 'refused') {
        seen.isUpgrading = message.why === 'upgrading';
        session.end(refusals[message.why](seen.theirs, build.id));
      } else if (message.type === 'absent') {
        seen.isAbsent = message.what === 'sentinel';
        session.end(seen.isAbsent ? undefined : lacksNode);
      } else if (message.type === 'failed') {
        session.end(message.reason);
      }
    });
    const timer = setTimeout(() => session.end(phrase('The host did not answer in time.')), welcomedWithin);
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
