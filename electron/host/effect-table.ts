import type { Effect, Effects } from '@core/engine/types';
import type { RunHandle } from './run-handle';

type Handler<Type extends keyof Effects> = (effect: Effects[Type], run: RunHandle) => void | Promise<void>;

export class EffectTable {
  readonly #handlers = new Map<keyof Effects, Handler<never>[]>();

  handle<Type extends keyof Effects>(type: Type, handler: Handler<Type>): void {
    this.#handlers.set(type, [...(this.#handlers.get(type) ?? []), handler]);
  }

  /** A handler that fails is reported to its run, and stops no other. */
  perform(effect: Effect, run: RunHandle): void {
    const fail = (error: unknown): void =>
      run.dispatch({ type: 'feature.failed', feature: effect.type, error: (error as Error).stack ?? String(error) });
    for (const handler of this.#handlers.get(effect.type) ?? []) {
      try {
        handler(effect as never, run)?.catch(fail);
      } catch (error) {
        fail(error);
      }
    }
  }
}
