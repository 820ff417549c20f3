import { ACKNOWLEDGE_STEP, SCROLLBACK_LINES, type TerminalViewer } from '@core/app/terminal/bridge';
import { Backlog } from './backlog';
import type { Piece } from './splitter';

/** Two frames. Shorter has the window spend a flood on painting; longer is a choppier picture. */
const BATCH_MS = 32;
/** Output below this rate, per batch interval, is typing or a redraw: it is sent without delay. */
const UNBATCHED_CHARACTERS = 16_000;
/** Higher keeps a fast window busier, and makes Ctrl+C slower to show. */
const PAUSE_ABOVE = 1_000_000;
/** How long a window may hold the program up before it is left behind. */
const PATIENCE_MS = 1_000;

interface Source {
  replay(): string;
  rows(): number;
  onPressureChange(): void;
}

/**
 * The flow of output to one viewer. A slow viewer holds the program back. A stuck one is skipped, and is sent the
 * current screen once it has caught up.
 */
export class Feed {
  readonly #viewer: TerminalViewer;
  readonly #source: Source;
  readonly #batch = new Backlog(SCROLLBACK_LINES, () => this.#source.rows());
  #state: 'flowing' | 'holding' | 'skipped' = 'flowing';
  #recent = 0;
  #unacknowledged = 0;
  #batchTimer?: NodeJS.Timeout;
  #patienceTimer?: NodeJS.Timeout;

  constructor(viewer: TerminalViewer, source: Source) {
    this.#viewer = viewer;
    this.#source = source;
    viewer.replay(source.replay());
  }

  get holding(): boolean {
    return this.#state === 'holding';
  }

  push(piece: Piece): void {
    if (this.#state === 'skipped') return;
    this.#batch.add(piece);
    this.#recent += piece.text.length;
    if (!this.#batchTimer || this.#recent <= UNBATCHED_CHARACTERS) this.#flush();
    this.#batchTimer ??= setTimeout(() => this.#endInterval(), BATCH_MS);
  }

  acknowledge(characters: number): void {
    this.#unacknowledged = Math.max(0, this.#unacknowledged - characters);
    if (this.#state === 'flowing' || this.#unacknowledged >= ACKNOWLEDGE_STEP) return;
    if (this.#state === 'skipped') this.#viewer.replay(this.#source.replay());
    this.#enter('flowing');
  }

  dispose(): void {
    clearTimeout(this.#batchTimer);
    clearTimeout(this.#patienceTimer);
  }

  #endInterval(): void {
    this.#recent = this.#batch.length;
    this.#batchTimer = this.#recent > 0 ? this.#batchTimer?.refresh() : undefined;
    this.#flush();
  }

  #flush(): void {
    const data = this.#batch.take();
    if (!data) return;
    this.#unacknowledged += data.length;
    this.#viewer.output(data);
    if (this.#state === 'flowing' && this.#unacknowledged > PAUSE_ABOVE) this.#enter('holding');
  }

  #enter(state: 'flowing' | 'holding' | 'skipped'): void {
    this.#state = state;
    clearTimeout(this.#patienceTimer);
    if (state === 'holding') this.#patienceTimer = setTimeout(() => this.#enter('skipped'), PATIENCE_MS);
    if (state === 'skipped') this.#batch.take();
    this.#source.onPressureChange();
  }
}
