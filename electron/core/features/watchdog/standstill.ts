import type { Run } from '../../engine/types';
import { formatDuration, hour, second } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { holdsOn } from '../../run/agenda/rules';
import { dialogTopic } from '../../run/dialogs/feature';
import { isBlocking } from '../../run/inbox/feature';
import { source as renewalHolder } from '../../run/renewal/lifecycle';
import { finiteBackground } from '../../run/turn/selectors';
import type { Move, Signs, Silence, Wait } from './state';

export const stuckId = 'stuck';

/** A spinner may stand for long thinking or the client's retries, but not for ever. */
const longestSpin = hour;
/** A live client may rightly take this long over a message, whatever the setting. */
const slowestStep = 30 * second;
const leastPatience: Record<Exclude<Wait, 'start'>, number> = {
  turn: longestSpin,
  delivery: slowestStep,
  handoff: slowestStep,
  background: 0,
};

export interface Standstill {
  reason: Phrase;
  /** From gentle to strong. */
  moves: Move[];
}

const waitsForUser = ({ inbox }: Run): boolean =>
  inbox.items.some((item) => isBlocking(item) && item.id !== stuckId && item.id !== dialogTopic);

/** As for a slot on a busy machine. Whoever holds the gate says so, but the client can still freeze meanwhile. */
const waitsForSentinel = ({ gates }: Run): boolean =>
  Object.values(gates).some(({ holders }) => holders.some((holder) => holder !== renewalHolder));

/** Undefined while nothing is expected of the agent. */
export function waitOf(run: Run): Wait | undefined {
  const { process, turn, outbox, renewal } = run;
  if (process.phase === 'starting' && process.unsupervised) return 'start';
  if (process.phase !== 'running' || waitsForUser(run)) return undefined;
  if (turn.current) return 'turn';
  if (outbox.sending) return 'delivery';
  if (holdsOn(run).some((hold) => hold !== 'renewal')) return undefined;
  const hasBackground = finiteBackground(run).length > 0;
  if (!renewal.current) return hasBackground ? 'background' : undefined;
  const { phase } = renewal.current;
  const hasDeadline =
    ('deadline' in phase && phase.deadline !== undefined) || (phase.name === 'waiting' && hasBackground);
  return hasDeadline ? undefined : 'handoff';
}

export function frozen(wait: Wait, { muteMs }: Silence): Standstill {
  const reason = phrase('The agent has been frozen for {{time}}.', { time: formatDuration(muteMs) });
  return { reason, moves: wait === 'start' ? ['restart'] : ['restart', 'fresh'] };
}

/** For a client that is alive and shows no dialog. */
export function stalled(
  wait: Wait,
  { quietMs }: Silence,
  signs: Signs,
  run: Run,
  patience: number,
): Standstill | undefined {
  // A start that is alive and does not report has been shown as unsupervised.
  if (wait === 'start' || quietMs < Math.max(leastPatience[wait], patience)) return undefined;
  if (waitsForSentinel(run)) return undefined;
  const values = { time: formatDuration(quietMs) };
  if (wait === 'background')
    return { reason: phrase('Background work has shown no progress for {{time}}.', values), moves: ['wake'] };
  const reason = {
    turn: phrase('The turn has shown no progress for {{time}}.', values),
    delivery: phrase('A message has not reached the agent for {{time}}.', values),
    handoff: phrase('The handoff has not moved for {{time}}.', values),
  }[wait];
  // A restart would take with it a command that may yet finish, what the user has typed, or an unanswered dialog.
  const wouldLose = run.turn.calls.length > 0 || signs.screen !== 'prompt';
  return { reason, moves: wouldLose ? [] : ['restart', 'fresh'] };
}
