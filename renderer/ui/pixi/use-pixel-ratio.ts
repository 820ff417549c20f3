import { useSyncExternalStore } from 'react';

function subscribe(onChange: () => void) {
  const watching = new AbortController();
  // A query can match only one ratio, so each change needs a new one.
  const watch = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      'change',
      () => {
        watch();
        onChange();
      },
      { once: true, signal: watching.signal },
    );
  watch();
  return () => watching.abort();
}

/** The device pixel ratio, which changes with zoom and when the window moves to another display. */
export const usePixelRatio = () => useSyncExternalStore(subscribe, () => devicePixelRatio);
