import type { Context, Events } from '../../engine/types';
import { excerpt } from '../../format';
import { phrase } from '../../phrase';
import type { Question } from '../../run/inbox/feature';
import { rescueMemory, stuckTopic } from '../../run/rescue/rescue';

/** Of requests that the API refuses for what they hold. */
export interface Refusals {
  inARow: number;
  inContext: number;
  /** This context was started to get past them, and the model has not answered in it. */
  isUntried?: boolean;
  /** When each fresh context was started. */
  freshAt: number[];
}

/** A filter that lets a retry through and then strikes again would otherwise be paid for all night. */
const maxInContext = 3;
const maxFreshContexts = 3;

export const deservesRetry = ({ inARow, inContext }: Refusals): boolean => inARow === 1 && inContext <= maxInContext;

export const recentFreshContexts = ({ freshAt }: Refusals, now: number): number[] =>
  freshAt.filter((at) => at > now - rescueMemory);

/** Whoever asks for a handoff has agreed to lose the context. */
export const isHandoffWanted = ({ run: { renewal } }: Context): boolean =>
  renewal.current?.context === 'fresh' && (renewal.current.cause === 'user' || renewal.current.isConfirmed === true);

export function refusalQuestion(id: string, refusals: Refusals, failure: Events['turn.failed'], now: number): Question {
  const isHopeless = refusals.isUntried || recentFreshContexts(refusals, now).length >= maxFreshContexts;
  return {
    id,
    topic: stuckTopic,
    kind: 'attention',
    blocking: true,
    unattended: isHopeless ? undefined : 'refused-context',
    title: isHopeless ? phrase('This run is stuck') : phrase('The API refuses this context'),
    detail: isHopeless
      ? phrase('The API refuses its requests, and a fresh context did not help.')
      : phrase('A fresh context can go on from your messages, the last notes, the milestones and the changed files.'),
    quote: { text: excerpt(failure.message || failure.error, 600) },
    options: [
      { id: 'fresh', label: phrase('Continue in a fresh context'), tone: 'primary' },
      { id: 'retry', label: phrase('Try again') },
    ],
  };
}
