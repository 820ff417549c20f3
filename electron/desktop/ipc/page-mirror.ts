import { isDeepStrictEqual } from 'node:util';
import type { Update } from '@core/app/commands';
import type { RunView } from '@core/app/run-view';
import type { World } from '@core/engine/types';

/** Enough to name another run and to tell whether it needs the user. */
const outline = ({ id, host, project, createdAt, summary, inbox, process }: RunView): Partial<RunView> => ({
  id,
  ...(host && { host }),
  project,
  createdAt,
  summary,
  inbox,
  process,
});

function changedEntries<Whole extends object>(before: Partial<Whole>, after: Partial<Whole>): Partial<Whole> {
  return Object.fromEntries(
    Object.entries(after).filter(([key, value]) => {
      const old = before[key as keyof Whole];
      // A summary is derived afresh for every view; all else keeps its identity until it changes.
      return key === 'summary' ? !isDeepStrictEqual(old, value) : old !== value;
    }),
  ) as Partial<Whole>;
}

const isEmpty = (entries: object) => Object.keys(entries).length === 0;

/** What one page has been told, so that it is sent only what it lacks. */
export class PageMirror {
  #runs = new Map<string, Partial<RunView>>();
  #world: Partial<World> = {};

  /** With `ownRunId`, the other runs are sent in outline. */
  constructor(private readonly ownRunId?: string) {}

  catchUp(runs: readonly RunView[], world: Partial<World>): Update | undefined {
    const wanted = (run: RunView) => (this.ownRunId === undefined || run.id === this.ownRunId ? run : outline(run));
    const next = new Map(runs.map((run) => [run.id, wanted(run)]));
    const update: Update = { runs: {}, world: changedEntries(this.#world, world) };
    for (const id of this.#runs.keys()) if (!next.has(id)) update.runs[id] = null;
    for (const [id, run] of next) {
      const slices = changedEntries(this.#runs.get(id) ?? {}, run);
      if (!isEmpty(slices)) update.runs[id] = slices;
    }
    this.#runs = next;
    this.#world = { ...world };
    return isEmpty(update.runs) && isEmpty(update.world) ? undefined : update;
  }
}
