/** Returns a function that runs `work` once, `delayMs` after the first of any number of calls. */
export function coalesce(delayMs: number, work: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      work();
    }, delayMs);
  };
}
