import type { Run } from '../../engine/types';
import { minute } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { holdsOn, isHeld, turnsWaiting } from '../../run/agenda/rules';
import { isClosed } from '../../run/milestones/steps';
import { isRenewing } from '../../run/renewal/selectors';
import { finiteBackground, isIdle } from '../../run/turn/selectors';
import { currentContext } from '../../run/usage/selectors';
import type { Mission, Queue } from './state';

export const source = 'queue';

/** An agent that has been idle this long is not going to reach a milestone or a fresh context by itself. */
const idlePatience = 5 * minute;
/** Background work that takes longer may well be a server that was not recognised as one. */
const backgroundPatience = 30 * minute;

type Reached = (deadline: number) => boolean;

function readiness(item: Mission, run: Run): 'boundary' | 'idle' | 'not-yet' {
  if (item.rushed || item.when === 'next' || item.context === 'fresh') return 'boundary';
  if (item.when === 'context') return item.context === 'asked' || !currentContext(run)?.prompted ? 'idle' : 'not-yet';
  const step = run.milestones.steps.find(({ id }) => id === item.milestone);
  if (!step || step.status === 'blocked') return 'idle';
  return isClosed(step) ? 'boundary' : 'not-yet';
}

/** Why nothing in the queue can go out, if so. */
export function obstacle(queue: Queue, run: Run, reached: Reached): Phrase | undefined {
  if (run.process.phase !== 'running') return phrase('Waits until the agent is running.');
  if (isRenewing(run)) return phrase('Waits for the handoff to finish.');
  if (queue.items.some(({ rushed }) => rushed)) return undefined;
  if (isHeld(run, 'check')) return phrase('Waits for the check.');
  // A cold start asks about the item itself, so that must stay on offer.
  if (holdsOn(run).some((hold) => hold !== 'cold-start')) return phrase('Waits while the run is paused.');
  if (queue.stopped === 'interrupted')
    return phrase('Stopped because you interrupted. Send a prompt, or press Send now.');
  if (queue.stopped === 'failed') return phrase('Stopped because the last turn failed.');
  const isBusy = isIdle(run) && finiteBackground(run).length > 0;
  if (isBusy && !reached((run.turn.last?.at ?? 0) + backgroundPatience)) return phrase('Waits for background work.');
  return undefined;
}

/** The item that may go out now. Only one is ever under way, which keeps them in order. */
export function dueMission(queue: Queue, run: Run, reached: Reached): Mission | undefined {
  const { sending, checking } = run.outbox;
  if (queue.handed || sending || checking || obstacle(queue, run, reached)) return undefined;
  const rushed = queue.items.find((item) => item.rushed);
  if (!isIdle(run)) return rushed ?? queue.items.find((item) => readiness(item, run) === 'boundary');
  const othersGoFirst = turnsWaiting(run).some((message) => message.source !== source);
  if (othersGoFirst && !(rushed && holdsOn(run).length > 0)) return undefined;
  const hasWaitedEnough = ({ addedAt }: Mission): boolean =>
    reached(Math.max(addedAt, run.turn.last?.at ?? 0) + idlePatience);
  return rushed ?? queue.items.find((item) => readiness(item, run) !== 'not-yet') ?? queue.items.find(hasWaitedEnough);
}

export const lacksItsContext = (item: Mission, run: Run): boolean =>
  item.when === 'context' && readiness(item, run) === 'not-yet';
