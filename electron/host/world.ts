import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { World } from '@core/engine/types';
import { english, type Phrase } from '@core/phrase';
import type { Log } from '../store/log';
import type { Reporter } from '../store/trouble';

const maxProblems = 50;

export class WorldState extends EventEmitter<{ changed: [key: keyof World] }> {
  state: Partial<World> = { problems: [] };

  set<Key extends keyof World>(key: Key, value: World[Key]): void {
    if (isDeepStrictEqual(this.state[key], value)) return;
    this.state = { ...this.state, [key]: value };
    this.emit('changed', key);
  }
}

export function problemsIn(world: WorldState, log: Log): Reporter {
  const without = (id: string) => world.state.problems?.filter((problem) => problem.id !== id) ?? [];
  return {
    report(id: string, text: Phrase) {
      if (world.state.problems?.some((problem) => isDeepStrictEqual(problem, { id, text }))) return;
      log.error(english(text));
      world.set('problems', [...without(id), { id, text }].slice(-maxProblems));
    },
    clear: (id) => world.set('problems', without(id)),
  };
}
