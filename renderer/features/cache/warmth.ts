import { formatDuration, isSwitched, t } from '@core/view';
import { useTimeLeft } from '../../state/clock';
import { useRun } from '../../state/mirror';

/** The time left in words: a duration, Cold, or a dash while the agent has reported none. */
export function useWarmth(runId: string): { cold: boolean; text: string } {
  const switched = useRun(runId, isSwitched);
  const left = useTimeLeft(useRun(runId, ({ cache }) => cache.expiresAt));
  const cold = switched === true || left === 0;
  return { cold, text: cold ? t('Cold') : formatDuration(left) };
}
