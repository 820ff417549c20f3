import type { Context, Run } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import { questionId } from './questions';
import type { Renewal, RenewalRequest } from './state';

export const notesRequestId = 'handoff-request';

/** The only way to change a run's context, model or process. */
export const renew = (ctx: Context, request: RenewalRequest): void => ctx.emit({ type: 'renewal.request', request });

export const isRenewing = ({ renewal }: Run): boolean => renewal.current !== undefined;

export const isWritingNotes = ({ renewal }: Run): boolean => renewal.current?.phase.name === 'writing';

/** The renewal under way has notes to bring to the next context, however that comes about. */
export const carriesNotes = ({ renewal }: Run): boolean => renewal.current?.waitsUntil !== undefined;

/** The agent has been told to clear or compact. */
export const isClearing = ({ renewal }: Run): boolean =>
  renewal.current?.phase.name === 'clearing' || renewal.current?.phase.name === 'compacting';

export function requireNotClearing(run: Run): void {
  const isAsking = run.inbox.items.some(({ id }) => id === questionId);
  if (isClearing(run) && !isAsking && run.process.phase === 'running')
    throw new Refusal(phrase('The context is already being cleared.'));
}

/** Whether notes that end the work also end the renewal, with the context kept. */
export const heedsStatus = ({ notes, target, isWorkLeft }: Renewal): boolean =>
  notes === 'write' && !target && !isWorkLeft;
