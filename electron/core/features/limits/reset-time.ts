import { casual, type ParsedComponents } from 'chrono-node';
import { day, hour, minute, second } from '../../format';

/** The longest of the plan's windows is a week. */
const farthest = 8 * day;

/** In minutes east of UTC. Undefined for a name that is no zone. */
function offsetOf(timeZone: string, at: number): number | undefined {
  try {
    const clock = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(at);
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(clock) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  } catch {
    return undefined;
  }
}

/** A time that names no date comes again each day, or each week if it names a weekday. */
function shiftsFor(time: ParsedComponents): number[] {
  if (time.isCertain('day')) return [0];
  const period = time.isCertain('weekday') ? 7 * day : day;
  return [-period, 0, period, 2 * period];
}

function read(message: string, now: number): number | undefined {
  const epochSeconds = /\|(\d{10})\b/.exec(message)?.[1];
  if (epochSeconds) return Number(epochSeconds) * second;
  const words = /\b(?:resets?|try again|retry|regain access)\b(.{1,80})/i.exec(message)?.[1] ?? '';
  const [named = '', zone = ''] = /\(?\b([A-Z][a-z]+(?:\/[A-Z][\w+-]+)+)\)?/.exec(words) ?? [];
  const timezone = zone ? offsetOf(zone, now) : undefined;
  const time = words.replace(named, '').replace(/^ after\b/, 'in');
  const [found] = casual.parse(time, { instant: new Date(now), timezone });
  if (!found) return undefined;
  const { start } = found;
  if (start.tags().has('result/relativeDate')) return start.date().getTime();
  const candidates = shiftsFor(start).map((shift) => {
    const at = start.date().getTime() + shift;
    if (start.isCertain('timezoneOffset')) return at;
    // Summer time may begin or end in between.
    const offset = (moment: number) =>
      timezone === undefined ? -new Date(moment).getTimezoneOffset() : (offsetOf(zone, moment) ?? 0);
    return at + ((timezone ?? offset(at - shift)) - offset(at)) * minute;
  });
  // "Resets 3pm", read at 15:01, has just passed and is not tomorrow's.
  return candidates.find((at) => at > now - hour) ?? candidates[0];
}

/** When an error says that its limit ends: in the zone that it names, else in this machine's. */
export function resetTimeIn(message: string, now: number): number | undefined {
  const at = read(message, now);
  return at !== undefined && Math.abs(at - now) <= farthest ? at : undefined;
}
