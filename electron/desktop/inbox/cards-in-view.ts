import type { CardRef, WindowName } from '@core/app/desktop';
import { cardKey } from './waiting';

interface Viewer {
  name: WindowName;
  isVisible: boolean;
  isFocused: boolean;
}

/** About as long as it takes to notice that a card has changed. A press within it was meant for the one before. */
const settleMs = 700;

/** Which card the user is looking at, from what each window says it shows. */
export class CardsInView {
  readonly #shown = new Map<Viewer, CardRef>();
  #unsettledUntil = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  report(viewer: Viewer, card: CardRef | undefined): void {
    const before = this.#shown.get(viewer);
    const target = this.current();
    if (card) this.#shown.set(viewer, card);
    else this.#shown.delete(viewer);
    if (differs(before, card) || differs(target, this.current())) this.unsettle();
  }

  /** That of the focused window, else of the card window, else the only one visible. */
  current(): CardRef | undefined {
    const visible = [...this.#shown].filter(([viewer]) => viewer.isVisible);
    const preferred = visible.find(([viewer]) => viewer.isFocused) ?? visible.find(([{ name }]) => name === 'card');
    if (preferred) return preferred[1];
    return new Set(visible.map(([, card]) => cardKey(card))).size === 1 ? visible[0]?.[1] : undefined;
  }

  get isSettled(): boolean {
    return this.now() >= this.#unsettledUntil;
  }

  unsettle(): void {
    this.#unsettledUntil = this.now() + settleMs;
  }
}

const differs = (before: CardRef | undefined, after: CardRef | undefined): boolean =>
  before !== undefined && (after === undefined || cardKey(before) !== cardKey(after));
