import type { Branch } from '@core/view';
import { useEffect, useState } from 'react';
import { call } from '../../state/call';
import { useMirror } from '../../state/mirror';

/** Each look starts several git processes, so a busy run gets one this long after the last has ended. */
const pauseMs = 3000;

/** Looks again when the agent has acted or the window gets the focus, and never while it is hidden. */
export function useBranch(runId: string): Branch | null | undefined {
  const [branch, setBranch] = useState<Branch | null>();
  useEffect(() => {
    const ended = new AbortController();
    let [stale, looking] = [false, false];
    async function look(): Promise<void> {
      stale = true;
      if (looking) return;
      looking = true;
      while (stale && !document.hidden && !ended.signal.aborted) {
        stale = false;
        setBranch(await call('git.branch', { runId }).catch(() => null));
        await new Promise((resume) => setTimeout(resume, pauseMs));
      }
      looking = false;
    }
    const wake = () => void look();
    const unsubscribe = useMirror.subscribe(
      (now, before) => now.runs[runId]?.turn !== before.runs[runId]?.turn && wake(),
    );
    window.addEventListener('focus', wake, { signal: ended.signal });
    document.addEventListener('visibilitychange', wake, { signal: ended.signal });
    wake();
    return () => {
      ended.abort();
      unsubscribe();
    };
  }, [runId]);
  return branch;
}
