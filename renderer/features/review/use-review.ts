import type { Listing, Reverted, ReviewFile, Scope } from '@core/view';
import { useEffect, useRef, useState } from 'react';
import { call, reasonOf, send } from '../../state/call';
import { toast } from '../../state/toasts';
import { useAnswer } from '../../state/use-answer';

/** The listing stands still while the run goes on, until `refresh` or a revert. */
export function useReview(runId: string, scope: Scope) {
  const [round, setRound] = useState(0);
  const [reverts, setReverts] = useState<Reverted[]>([]);
  const [isBusy, setBusy] = useState(false);
  const isChanging = useRef(false);
  const answer = useAnswer('review.list', { runId, scope }, round);
  const listing: Listing | undefined = answer && 'id' in answer ? answer : undefined;
  const upTo = listing?.upTo?.at;
  useEffect(() => {
    if (upTo) send('review.look', { runId, upTo });
  }, [runId, upTo]);

  const refresh = () => setRound((count) => count + 1);

  async function change(work: () => Promise<void>): Promise<void> {
    if (isChanging.current) return;
    isChanging.current = true;
    setBusy(true);
    await work().catch((error: unknown) => toast(reasonOf(error), 'danger'));
    isChanging.current = false;
    setBusy(false);
    refresh();
  }

  const revert = ({ path }: ReviewFile, hunk?: number) =>
    void change(async () => {
      const reverted = listing && (await call('review.revert', { runId, listing: listing.id, path, hunk }));
      if (reverted) setReverts([...reverts, reverted]);
    });

  const lastRevert = reverts.at(-1);
  const undo = () =>
    void change(async () => {
      if (!lastRevert) return;
      await call('review.undo', { runId, ...lastRevert });
      setReverts(reverts.slice(0, -1));
    });

  const failure = answer && 'failure' in answer ? answer.failure : undefined;
  return { listing, failure, isBusy, refresh, revert, lastRevert, undo, forgetReverts: () => setReverts([]) };
}
