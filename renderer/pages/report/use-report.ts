import type { Report } from '@core/app/report/types';
import { useEffect, useState } from 'react';
import { call, reasonOf } from '../../state/call';
import { useVisible } from '../../state/clock';
import { useIntent } from '../../state/intents';
import { useMirror } from '../../state/mirror';

/** Read again when the window comes back into view, or a run's state or questions change. */
export function useReport(since: string | undefined): { report?: Report; problem?: string } {
  const [outcome, setOutcome] = useState({});
  const [asked, setAsked] = useState(0);
  const visible = useVisible();
  const standing = useMirror(({ runs }) =>
    Object.values(runs)
      .map(({ summary }) => `${summary.state} ${summary.waiting}`)
      .join(),
  );
  useIntent(() => setAsked((count) => count + 1));
  useEffect(() => {
    if (!visible) return;
    let isCurrent = true;
    void call('report.read', { since })
      .then(
        (report) => ({ report }),
        (error: unknown) => ({ problem: reasonOf(error) }),
      )
      .then((next) => isCurrent && setOutcome(next));
    return () => void (isCurrent = false);
  }, [since, visible, standing, asked]);
  return outcome;
}
