import { casual } from 'chrono-node';
import { day, hour, second } from '../../format';

/** The longest of the plan's windows is a week. */
const farthest = 8 * day;

function read(message: string, now: number): number | undefined {
  const epochSeconds = /\|(\d{10})\b/.exec(message)?.[1];
  if (epochSeconds) return Number(epochSeconds) * second;
  const words = /\b(?:resets?|try again|retry|regain access)\b(.{1,80})/i.exec(message)?.[1] ?? '';
  const [found] = casual.parse(words.replace(/^ after\b/, 'in'), new Date(now), { forwardDate: true });
  if (!found) return undefined;
  const at = found.date().getTime();
  // "Resets 3pm", read at 15:01, has just passed and is not tomorrow's.
  return !found.start.isCertain('day') && at > now + 23 * hour && at <= now + day ? at - day : at;
}

/** When an error says that its limit ends. The client words times in this machine's zone. */
export function resetTimeIn(message: string, now: number): number | undefined {
  const at = read(message, now);
  return at !== undefined && Math.abs(at - now) <= farthest ? at : undefined;
}
