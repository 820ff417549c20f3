import type { Effect, Effects } from '@core/engine/types';
import type { RunHandle } from './run-handle';

type Handler<Type extends keyof Effects> = (effect: Effects[Type], run: RunHandle) => void | Promise<void>;

/** Every effect. The compiler keeps the list whole; the run's handle writes the journal itself, before it saves. */
const needsHandler: Record<keyof Effects, boolean> = {
  'agent.clear': true,
  'agent.compact': true,
  'agent.launch': true,
  'agent.refreshCache': true,
  'agent.send': true,
  'agent.stop': true,
  'checkpoint.prepare': true,
  'checkpoint.take': true,
  'files.stamp': true,
  'flags.find': true,
  'gate.answer': true,
  'gemini.inspect': true,
  'journal.append': false,
  'limit.findReset': true,
  'log.error': true,
  'loss.assess': true,
  'models.survey': true,
  'notes.locate': true,
  'notes.read': true,
  'notice.show': true,
  'permit.list': true,
  'task.commit': true,
  'signs.look': true,
  'transcript.search': true,
  'verify.cancel': true,
  'verify.capture': true,
  'verify.run': true,
};

export class EffectTable {
  readonly #handlers = new Map<keyof Effects, Handler<never>[]>();

  handle<Type extends keyof Effects>(type: Type, handler: Handler<Type>): void {
    this.#handlers.set(type, [...(this.#handlers.get(type) ?? []), handler]);
  }

  /** An effect that nothing performs would leave a run waiting for ever. */
  requireAllHandled(): void {
    const unhandled = (Object.keys(needsHandler) as (keyof Effects)[]).filter(
      (type) => needsHandler[type] && !this.#handlers.has(type),
    );
    if (unhandled.length > 0) throw new Error(`Nothing handles these effects: ${unhandled.join(', ')}`);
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
