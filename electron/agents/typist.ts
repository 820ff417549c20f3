import { setTimeout as sleep } from 'node:timers/promises';
import { second } from '@core/format';
import { isIdle } from '@core/run/turn/selectors';
import type { RunHandle } from '../host/run-handle';
import type { Screen } from '../terminal/mirror';

export interface PromptBox {
  draft: string;
}

export interface Keyboard {
  /** Undefined unless the screen is known to be the idle prompt. */
  readPromptBox(screen: Screen): PromptBox | undefined;
  /** Puts a draft aside so that it returns after the next submit. Without one, typing waits for an empty box. */
  stashKey?: string;
}

const lookEveryMs = 40;
const blockedLookEveryMs = 500;
const userPause = second;
const draftReturnsWithin = 2 * second;

/** Control characters in a paste could end it early and act as keys. */
export const printable = (text: string): string => text.replaceAll(/\r\n?/g, '\n').replaceAll(/[^\P{Cc}\n\t]/gu, '');

/** Types into an agent's terminal, for when there is no bridge. No key goes to a screen that is not the idle prompt. */
export class Typist {
  readonly #run: RunHandle;
  readonly #keyboard: Keyboard;
  readonly #launchId?: string;
  #stashedAt?: number;

  constructor(run: RunHandle, keyboard: Keyboard) {
    this.#run = run;
    this.#keyboard = keyboard;
    this.#launchId = run.state.process.launchId;
  }

  /** False if the agent stopped being idle first; then nothing was typed. */
  async submit(text: string, isStillWanted = () => true): Promise<boolean> {
    const terminal = this.#run.ensureTerminal();
    let previous: PromptBox | undefined;
    while (this.#mayType() && isStillWanted()) {
      const box = this.#keyboard.readPromptBox(await terminal.screen());
      const isSteady =
        box !== undefined && box.draft === previous?.draft && Date.now() - terminal.lastTypedAt > userPause;
      if (isSteady && this.#canGoAround(box)) {
        this.#stashedAt = box.draft ? Date.now() : undefined;
        // The space keeps a last word from being completed as a file name, or a last backslash from breaking the line.
        terminal.write(`${box.draft ? this.#keyboard.stashKey : ''}\x1b[200~${printable(text)} \x1b[201~\r`);
        return true;
      }
      await sleep(box || previous ? lookEveryMs : blockedLookEveryMs);
      previous = box;
    }
    return false;
  }

  #canGoAround({ draft }: PromptBox): boolean {
    if (draft) return this.#keyboard.stashKey !== undefined;
    // A draft that was put aside is about to come back, and would join the text.
    return this.#stashedAt === undefined || Date.now() - this.#stashedAt > draftReturnsWithin;
  }

  #mayType(): boolean {
    const { state } = this.#run;
    return state.process.launchId === this.#launchId && isIdle(state) && Object.keys(state.gates).length === 0;
  }
}
