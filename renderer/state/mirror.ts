import type { RunView, Update, World } from '@core/view';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';

interface Mirror {
  /** Whether the first update has come. */
  ready: boolean;
  runs: Record<string, RunView>;
  world: Partial<World>;
}

/** What the main process last said. Nothing in a window writes to it. */
export const useMirror = create<Mirror>(() => ({ ready: false, runs: {}, world: {} }));

export function applyUpdate(update: Update): void {
  useMirror.setState((mirror) => {
    const runs = { ...mirror.runs };
    for (const [id, change] of Object.entries(update.runs)) {
      if (change) runs[id] = { ...runs[id], ...change } as RunView;
      else delete runs[id];
    }
    return { ready: true, runs, world: { ...mirror.world, ...update.world } };
  });
}

/** Part of one run, compared shallowly. Undefined once the run is gone. */
export function useRun<Part>(id: string | undefined, selector: (run: RunView) => Part): Part | undefined {
  return useMirror(
    useShallow(({ runs }: Mirror) => {
      const run = id === undefined ? undefined : runs[id];
      return run && selector(run);
    }),
  );
}

/** Every run in memory, oldest first. */
export const useRuns = (): RunView[] =>
  useMirror(useShallow(({ runs }: Mirror) => Object.values(runs).toSorted((a, b) => a.createdAt - b.createdAt)));

export const useWorld = <Key extends keyof World>(key: Key): World[Key] | undefined =>
  useMirror(({ world }) => world[key] as World[Key] | undefined);
