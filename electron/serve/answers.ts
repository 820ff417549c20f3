import type { CommandResult } from '@core/app/commands';
import { day } from '@core/format';
import { phrase } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../host/host';
import { remembersRequests } from '../remote/protocol';
import type { Document } from '../store/document';

/** For a desktop that never comes back to hear its answer. */
const keptFor = 90 * day;

const entry = z.object({ at: z.number(), result: z.custom<CommandResult>().optional() });
const stored = z.object({ acts: z.record(z.string(), entry) });
type Entry = z.output<typeof entry>;

const neverArrived: CommandResult = { ok: false, reason: phrase('It never arrived, and will not be carried out.') };
const cutShort: CommandResult = {
  ok: false,
  reason: phrase('Sentinel ended there while it carried this out. Look how far it got.'),
};

/** What became of each act that a desktop has sent, kept across restarts until that desktop has heard it. */
export class Answers {
  readonly #host: Host;
  readonly #document: Document<z.output<typeof stored>>;
  readonly #unheard: Map<string, Entry>;
  readonly #recent = new Map<string, Promise<CommandResult>>();

  constructor(host: Host) {
    this.#host = host;
    this.#document = host.store.document('link-answers', stored, { acts: {} });
    const entries = Object.entries(this.#document.value.acts);
    this.#unheard = new Map(entries.filter(([, { at }]) => Date.now() - at < keptFor));
  }

  /** Carries the act out, unless its fate is already settled. */
  once(id: string, act: () => Promise<CommandResult>): Promise<CommandResult> {
    return this.#settle(id, async () => {
      this.#note(id);
      const result = await act();
      this.#note(id, result);
      return result;
    });
  }

  /** An act that has not come by now is refused for good, should an old link still bring it. */
  fateOf(id: string): Promise<CommandResult> {
    return this.#settle(id, () => Promise.resolve(neverArrived));
  }

  /** It leaves the file with the next act. */
  forget(id: string): void {
    this.#unheard.delete(id);
    setTimeout(() => this.#recent.delete(id), remembersRequests).unref();
  }

  #settle(id: string, ifNew: () => Promise<CommandResult>): Promise<CommandResult> {
    const noted = this.#unheard.get(id);
    const fate = this.#recent.get(id) ?? (noted ? Promise.resolve(noted.result ?? cutShort) : ifNew());
    this.#recent.set(id, fate);
    return fate;
  }

  #note(id: string, result?: CommandResult): void {
    this.#unheard.set(id, { at: Date.now(), result });
    try {
      this.#document.save({ acts: Object.fromEntries(this.#unheard) });
    } catch (error) {
      // On a full disk the user must still be able to answer, and to stop a run.
      this.#host.log.error('Could not note a request', error);
    }
  }
}
