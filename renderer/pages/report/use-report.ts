import type { Report } from '@core/view';
import { useEffect, useState } from 'react';
import { call, reasonOf } from '../../state/call';
import { useVisible } from '../../state/clock';
import { useIntent } from '../../state/intents';
import { useMirror } from '../../state/mirror';

/** Read again when the window comes back into view, or a run's state, outcome or questions change. */
export function useReport(since: string | undefined): { report?: Report; problem?: string; reload: () => void } {
  const [answer, setAnswer] = useState({});
  const [asked, setAsked] = useState(0);
  const visible = useVisible();
  const standing = useMirror(({ runs }) =>
    Object.values(runs)
      .map(({ summary }) => `${summary.state} ${summary.waiting} ${summary.outcome} ${summary.flags}`)
      .join(),
  );
  const reload = (): void => setAsked((count) => count + 1);
  useIntent(reload);
  useEffect(() => {
    if (!visible) return;
    let isCurrent = true;
    void call('report.read', { since })
      .then(
        (report) => ({ report }),
        (error: unknown) => ({ problem: reasonOf(error) }),
      )
      .then((next) => isCurrent && setAnswer(next));
    return () => void (isCurrent = false);
  }, [since, visible, standing, asked]);
  return { ...answer, reload };
}
