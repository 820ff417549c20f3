import type { Host } from '../host/host';
import type { Attention } from '../remote/protocol';

/** The user is here only while they are at a desktop that is attached. */
export class Presence {
  readonly #host: Host;
  readonly #desktops = new Map<object, Attention>();

  constructor(host: Host) {
    this.#host = host;
    host.settings.on('changed', () => this.#publish());
    this.#publish();
  }

  report(desktop: object, attention: Attention | undefined): void {
    if (attention) this.#desktops.set(desktop, attention);
    else this.#desktops.delete(desktop);
    this.#publish();
  }

  #publish(): void {
    const { world, settings } = this.#host;
    const desktops = [...this.#desktops.values()];
    const away = settings.for().away === 'on' || desktops.every((desktop) => desktop.away);
    // In this order, whoever sees `away` change can read when the absence began.
    if (away) world.set('awaySince', world.state.awaySince ?? Date.now());
    world.set('away', away);
    if (!away) world.set('awaySince', undefined);
    world.set(
      'isWatched',
      desktops.some((desktop) => desktop.isWatched),
    );
  }
}
