import { describePressure } from '@core/features/load/figures';
import type { Resource } from '@core/features/load/pressure';
import { minute } from '@core/format';
import { type Phrase, phrase } from '@core/phrase';
import type { Host } from '../../host/host';

/** Each build can be a spell of pressure, and a night holds hundreds. */
const quietFor = 30 * minute;

/** Gives a function to call after each reading. It notifies once each way, and only of pressure that meets work. */
export function pressureNotices({ alerts }: Host): (over: Resource[], working: boolean) => void {
  let announced = false;
  let quietUntil = 0;
  const show = (body: Phrase) =>
    alerts.emit('raised', { kind: 'warning', title: phrase('Machine load'), body, route: { section: 'inbox' } });

  return (over, working) => {
    if (announced && over.length === 0) {
      announced = false;
      quietUntil = Date.now() + quietFor;
      show(phrase('The load is back under its ceilings'));
    } else if (!announced && over.length > 0 && working && Date.now() >= quietUntil) {
      announced = true;
      show(describePressure(over));
    }
  };
}
