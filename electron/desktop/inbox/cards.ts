import type { CardRef } from '@core/app/desktop';
import { phrase, Refusal } from '@core/phrase';
import { isBlocking } from '@core/run/inbox/feature';
import type { Host } from '../../host/host';
import { onChanges, runViews } from '../run-views';
import type { Windows } from '../windows/windows';
import { CardsInView } from './cards-in-view';
import { cardKey, type Waiting, waitingIn } from './waiting';

/** The card window, and answering by hotkey. */
export class Cards {
  readonly inView = new CardsInView();

  constructor(
    private readonly host: Host,
    private readonly windows: Windows,
  ) {
    host.world.set('card', null);
    windows.on('opened', (window) => window.onPageGone(() => this.inView.report(window, undefined)));
    windows.on('closed', () => windows.find('card') ?? host.world.set('card', null));
    onChanges(host, () => this.#moveOn());
  }

  show(card: CardRef, { focus = true } = {}): void {
    if (!this.#find(card)) throw new Refusal(phrase('That question is no longer open.'));
    this.host.world.set('card', card);
    this.windows.show({ name: 'card' }, { focus });
  }

  /** Shows a card that the user did not ask for. It takes neither the keyboard nor the place of one being read. */
  raise(card: CardRef): void {
    if (this.#find(card) && !this.#find(this.host.world.state.card)) this.show(card, { focus: false });
  }

  /** Answers the card in view. With none in view, or one that has no such answer, it only brings a card up. */
  async press(option: 'allow' | 'deny'): Promise<void> {
    if (!this.inView.isSettled) return;
    const seen = this.#find(this.inView.current());
    const next = seen ?? this.#waiting()[0];
    if (!next) return;
    this.inView.unsettle();
    if (seen?.item.options.some(({ id }) => id === option)) {
      await this.host.commands.call('inbox.answer', { ...seen.card, option });
    } else {
      this.show(next.card);
    }
  }

  #waiting(): Waiting[] {
    return waitingIn(runViews(this.host));
  }

  #find(wanted: CardRef | null | undefined): Waiting | undefined {
    return wanted ? this.#waiting().find(({ card }) => cardKey(card) === cardKey(wanted)) : undefined;
  }

  /** When its item goes, the window shows the next that holds a run up, or closes. */
  #moveOn(): void {
    const { card } = this.host.world.state;
    if (!card || this.#find(card)) return;
    const next = this.#waiting().find(({ item }) => isBlocking(item));
    this.host.world.set('card', next?.card ?? null);
    if (!next) this.windows.close('card');
  }
}
