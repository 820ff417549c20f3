import type { Schedule, TurnOrigin } from '@core/run/agent/events';

const clientOpenings = [
  'Your claude.ai usage limit has reset.',
  '# Autonomous loop ',
  'Another Claude session sent a message',
  'A peer session sent a message',
  '<teammate-message',
  '<cross-session-message',
];
/** The client shortens a long prompt in its list of schedules. */
const comparedLength = 200;

const opening = (text: string): string => text.trim().slice(0, comparedLength);

/**
 * Who sent a prompt that Sentinel did not. The hook does not say. In doubt it is the user, who need not have pressed a
 * key here: their words must not be dropped.
 */
export function originOf(prompt: string, schedules: Schedule[]): TurnOrigin {
  if (prompt.startsWith('<task-notification>')) return 'background';
  const isScheduled = schedules.some((schedule) => opening(schedule.prompt) === opening(prompt));
  return isScheduled || clientOpenings.some((words) => prompt.startsWith(words)) ? 'client' : 'user';
}
