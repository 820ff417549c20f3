import type { Run } from '../../engine/types';
import { isIdle } from '../turn/selectors';
import type { Message } from './outbox';

/** Why a message is sent. That alone decides its place in line and the holds that it passes. */
export type Purpose =
  /** Asks for the handoff notes. */
  | 'notes'
  /** Tells a fresh context where the run stands. */
  | 'briefing'
  /** Gives a fresh context its work. */
  | 'continuation'
  /** Takes up a turn that was cut short. */
  | 'carry-on'
  /** The user's own prompt. */
  | 'prompt'
  | 'wake-up'
  /** The user's answer to a question or an approval. */
  | 'answer'
  /** Queued work that the user wants sent now. */
  | 'rushed'
  | 'work'
  | 'notice';

export type Hold = 'renewal' | 'restore' | 'limit' | 'budget' | 'cold-start' | 'watcher' | 'check';

/** These go first, in this order. All others keep the order in which they were said. */
const precedence: Purpose[] = ['notes', 'briefing', 'continuation', 'carry-on', 'prompt', 'wake-up'];

const passing: Record<Hold, Purpose[]> = {
  renewal: ['notes', 'briefing'],
  restore: [],
  limit: ['notes', 'briefing', 'rushed'],
  budget: ['notes', 'briefing', 'rushed'],
  // Whoever sends these has weighed the cost already.
  'cold-start': ['notes', 'briefing', 'rushed', 'continuation', 'wake-up'],
  watcher: ['notes', 'briefing', 'rushed', 'continuation', 'wake-up', 'carry-on', 'prompt', 'answer'],
  check: ['notes', 'briefing', 'rushed', 'continuation', 'prompt'],
};

export const rankOf = ({ purpose }: Message): number =>
  precedence.includes(purpose) ? precedence.indexOf(purpose) : precedence.length;

export const passes = ({ purpose }: Message, hold: Hold): boolean => passing[hold].includes(purpose);

export const isHeld = ({ agenda }: Run, hold: Hold): boolean => agenda.holds[hold] !== undefined;

export const holdsOn = (run: Run): Hold[] => (Object.keys(passing) as Hold[]).filter((hold) => isHeld(run, hold));

/** The waiting messages that no hold keeps back, in order. */
export function admitted(run: Run): Message[] {
  const holds = holdsOn(run);
  return run.outbox.waiting.filter((message) => holds.every((hold) => passes(message, hold)));
}

export const startsTurn = ({ when }: Message): boolean => when !== 'along';

export type Next = { send: Message; wait?: never } | { send?: never; wait: Hold | 'agent' | 'delivery' | 'nothing' };

/** What starts the agent's next turn, or why nothing does. */
export function next(run: Run): Next {
  if (!isIdle(run)) return { wait: 'agent' };
  if (run.outbox.sending || run.outbox.checking) return { wait: 'delivery' };
  const send = admitted(run).find(startsTurn);
  return send ? { send } : { wait: holdsOn(run)[0] ?? 'nothing' };
}

/** The waiting messages that will each start a turn, held or not. */
export const turnsWaiting = ({ outbox }: Run): Message[] => outbox.waiting.filter(startsTurn);

/** Whether something is about to start a turn. */
export const hasTurnPending = (run: Run): boolean => run.outbox.sending !== undefined || turnsWaiting(run).length > 0;

/** The run sits idle until a wake-up, and nothing but the user starts a turn. */
export const isParked = (run: Run): boolean => isHeld(run, 'watcher');
