import { plain } from './fields';
import type { StoredLayer } from './layers';

/** What a change found and left, by key; a side is missing where the layer had no value. It is plain JSON. */
export type Undo = Record<string, { before?: unknown; after?: unknown }>;

const valueIn = (layer: StoredLayer, key: string): unknown =>
  Object.entries(layer).findLast(([name]) => plain(name) === plain(key))?.[1];

/** The layer with these values, however it had spelled their keys. An undefined value takes its key out. */
export function withValues(layer: StoredLayer, values: StoredLayer): StoredLayer {
  const replaced = new Set(Object.keys(values).map(plain));
  return Object.fromEntries([
    ...Object.entries(layer).filter(([name]) => !replaced.has(plain(name))),
    ...Object.entries(values).filter(([, value]) => value !== undefined),
  ]);
}

/** What takes `withValues(layer, values)` back. */
export const undoOf = (layer: StoredLayer, values: StoredLayer): Undo =>
  Object.fromEntries(
    Object.entries(values)
      .filter(([key, after]) => valueIn(layer, key) !== after)
      .map(([key, after]) => [key, { before: valueIn(layer, key), after }]),
  );

/** A value that has been changed since is the user's, and stays. */
export function undone(layer: StoredLayer, undo: Undo = {}): StoredLayer {
  const untouched = Object.entries(undo).filter(([key, { after }]) => valueIn(layer, key) === after);
  return withValues(layer, Object.fromEntries(untouched.map(([key, { before }]) => [key, before])));
}
