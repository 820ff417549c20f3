import { day, type RunSummary, t, translate } from '@core/view';
import { formatTime } from '../../ui/moments';

/** What the run is doing and, if it will go on by itself, when. */
export function activityWords({ activity, until }: RunSummary): string {
  if (until === undefined) return translate(activity);
  const time = formatTime(until, until - Date.now() > day ? 'short' : undefined);
  return t('{{activity}}, until {{time}}', { activity: translate(activity), time });
}
