import { current, type Draft, isDraft, produce } from 'immer';
import { Refusal } from '../phrase';
import { guardFailed } from '../prompts/turn';
import { formatTrace, type TraceEntry } from './trace';
import type { AnyFeature, Context, Effect, Feature, JournalEntry, Run, RunEvent, Slices, Surroundings } from './types';

export interface Step {
  run: Run;
  effects: Effect[];
  trace: TraceEntry[];
  /** The earliest deadline that any feature waits for. */
  wakeAt?: number;
  save: 'later' | 'first' | 'or-refuse';
}

type Reaction = (state: never, ctx: Context) => void;

/** Far above any real chain of events; it only ends two features that keep answering each other. */
const maxRounds = 1000;

export function createRun(identity: Pick<Run, 'id' | 'project' | 'createdAt'>, features: readonly AnyFeature[]): Run {
  return { ...Object.fromEntries(features.map(({ name, initial }) => [name, initial])), ...identity } as Run;
}

/** Applies one event, and all that follows from it. Throws only a Refusal of that event itself. */
export function advance(run: Run, event: RunEvent, surroundings: Surroundings, features: readonly AnyFeature[]): Step {
  const step: Step = { run, effects: [], trace: [], save: 'later' };
  const pending: { event: RunEvent; emitter?: keyof Slices }[] = [{ event }];
  let reacting: keyof Slices | undefined;
  const failed = new Set<AnyFeature>();

  const ctx: Context = {
    ...surroundings,
    run,
    emit(next) {
      pending.push({ event: next, emitter: reacting });
    },
    effect(effect) {
      step.effects.push(effect);
    },
    record: (entry) => ctx.effect({ type: 'journal.append', entry: { at: ctx.now, ...entry } as JournalEntry }),
    persist(level) {
      if (step.save !== 'or-refuse') step.save = level ?? 'first';
    },
    reached(deadline) {
      if (deadline === undefined) return false;
      if (deadline > ctx.now) step.wakeAt = Math.min(step.wakeAt ?? deadline, deadline);
      return deadline <= ctx.now;
    },
  };

  function react(feature: AnyFeature, reaction: Reaction, mayRefuse = false): void {
    const [events, effects] = [pending.length, step.effects.length];
    const before = step.run[feature.name];
    ctx.run = step.run;
    reacting = feature.name;
    try {
      const after = produce(before, (draft) => {
        reaction(draft as never, ctx);
        // Drafts die with this call, so what leaves the handler must not point into one.
        detach(pending, events);
        detach(step.effects, effects);
      });
      if (after !== before) step.run = { ...step.run, [feature.name]: after };
    } catch (error) {
      if (mayRefuse && error instanceof Refusal) throw error;
      pending.length = events;
      step.effects.length = effects;
      if (!failed.has(feature)) ctx.emit({ type: 'feature.failed', feature: feature.name, error: describe(error) });
      failed.add(feature);
      if (feature.failsClosed) denyWaitingCalls();
    }
  }

  function denyWaitingCalls(): void {
    for (const { request, denial } of Object.values(step.run.gates)) {
      if ('call' in request && denial === undefined)
        ctx.emit({ type: 'gate.deny', gate: request.gate, reason: guardFailed });
    }
  }

  function deliver(next: RunEvent, emitter?: keyof Slices): void {
    step.trace.push({ at: ctx.now, type: next.type, emitter });
    for (const feature of features) {
      const handler = feature.on[next.type] as ((state: never, event: RunEvent, ctx: Context) => void) | undefined;
      if (handler) react(feature, (state) => handler(state, next, ctx), next === event);
    }
  }

  /** Stops at the first feature that acts, so that later ones, the gates last, see its consequences. */
  function settled(): boolean {
    step.wakeAt = undefined;
    return features.every((feature) => {
      const before = step.run;
      if (feature.settle) react(feature, (state) => (feature as Feature).settle?.(state, ctx));
      return step.run === before && pending.length === 0;
    });
  }

  for (let round = 0; round < maxRounds; round++) {
    const next = pending.shift();
    if (next) deliver(next.event, next.emitter);
    else if (settled()) return step;
  }
  throw new Error(`The features did not settle:\n${formatTrace(step.trace.slice(-20))}`);
}

const describe = (error: unknown): string => (error instanceof Error ? (error.stack ?? error.message) : String(error));

function detach<Item>(items: Item[], from: number): void {
  for (const item of items.splice(from)) items.push(snapshot(item));
}

function snapshot<Value>(value: Value): Value {
  if (isDraft(value)) return current(value as Draft<Value>) as Value;
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) return value.map(snapshot) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, snapshot(inner)])) as Value;
}
