import { describePressure } from '@core/features/load/figures';
import type { Resource } from '@core/features/load/pressure';
import { minute } from '@core/format';
import { t, translate } from '@core/i18n';
import type { Desktop } from '../../desktop';

/** Each build can be a spell of pressure, and a night holds hundreds. */
const quietFor = 30 * minute;

/** Gives a function to call after each reading. It notifies once each way, and only of pressure that meets work. */
export function pressureNotices(desktop: Desktop): (over: Resource[], working: boolean) => void {
  let announced = false;
  let quietUntil = 0;
  const show = (body: string): void =>
    desktop.notify({
      kind: 'warning',
      title: t('Machine load'),
      body,
      onClick: () => desktop.windows.show({ name: 'home', route: { section: 'inbox' } }),
    });

  return (over, working) => {
    if (announced && over.length === 0) {
      announced = false;
      quietUntil = Date.now() + quietFor;
      show(t('The load is back under its ceilings'));
    } else if (!announced && over.length > 0 && working && Date.now() >= quietUntil) {
      announced = true;
      show(translate(describePressure(over)));
    }
  };
}
