import { EventEmitter } from 'node:events';
import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import type { AnswerHook } from '../hooks';
import { pollLasts } from './server';

const relayed = z.object({
  /** Hooks that need no answer, oldest first. */
  told: z.array(z.unknown()).default([]),
  figures: z.unknown().optional(),
  asked: z.unknown().optional(),
});

interface Asked {
  caller: EventEmitter;
  answer: Promise<object>;
}

/** Answers the hooks that the mod passes on. One can be held for hours, longer than any of the mod's requests lasts. */
export class HookRelay {
  /** Whether the mod has passed on anything yet. */
  wasHeard = false;
  readonly #answerHook: AnswerHook;
  readonly #takeFigures: (figures: unknown) => void;
  readonly #held = new Map<number, Asked>();
  #serial = 0;

  constructor(answerHook: AnswerHook, takeFigures: (figures: unknown) => void) {
    this.#answerHook = answerHook;
    this.#takeFigures = takeFigures;
  }

  async take(body: unknown, response: ServerResponse): Promise<object> {
    const { told, figures, asked } = relayed.parse(body);
    this.wasHeard = true;
    const caller = new EventEmitter();
    // One that cannot be read has been reported, and must not cost the others their turn.
    await Promise.allSettled(told.map((hook) => this.#answerHook(hook, caller)));
    if (figures) this.#takeFigures(figures);
    return asked ? this.#reply({ caller, answer: this.#answerHook(asked, caller) }, response) : {};
  }

  askAgain(body: unknown, response: ServerResponse): Promise<object> | object {
    const { heldAs } = z.object({ heldAs: z.number() }).parse(body);
    const asked = this.#held.get(heldAs);
    this.#held.delete(heldAs);
    return asked ? this.#reply(asked, response) : {};
  }

  #reply(asked: Asked, response: ServerResponse): Promise<object> {
    response.once('close', () => response.writableEnded || asked.caller.emit('close'));
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.#held.set(++this.#serial, asked);
        resolve({ heldAs: this.#serial });
      }, pollLasts);
      asked.answer.finally(() => clearTimeout(timer)).then(resolve, reject);
    });
  }
}
