import { phrase } from '../../phrase';
import { type Field, optional, plain, timeOfDay, toggle } from '../fields';
import { appSetting } from '../setting';

/** A bare hour is clear on a 24-hour clock, but not beside `7am`. */
function readEnds(ends: string[]): (string | undefined)[] {
  const isTwelveHour = ends.some((end) => /[ap]/.test(end));
  return ends.map((end) => timeOfDay.read(/^\d+$/.test(end) && !isTwelveHour ? `${end}:00` : end));
}

const hoursOfDay: Field<{ from: string; to: string }> = {
  control: 'text',
  accepts: phrase('two times of day, such as 23:00-07:00'),
  read(input) {
    const ends = plain(input).split(/[-–—~〜]|to/);
    const [from, to] = readEnds(ends.map((end) => end.trim()));
    return ends.length === 2 && from && to && from !== to ? { from, to } : undefined;
  },
  format: ({ from, to }) => `${from}-${to}`,
};

export const phoneSettings = {
  'phone.quietHours': appSetting(
    optional(hoursOfDay),
    null,
    phrase('Quiet hours'),
    phrase('Such as 23:00-07:00. What still needs you is sent when they end.'),
  ),
  'phone.titlesOnly': appSetting(
    toggle,
    false,
    phrase('Send titles only'),
    phrase('No commands, details or options leave this computer, so the phone can only deny.'),
  ),
};
