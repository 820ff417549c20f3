import type { CardRef } from '@core/app/desktop';
import type { RunView } from '@core/app/run-view';
import { excerpt } from '@core/format';
import { translate } from '@core/i18n';
import { holdsSecret, mask } from '@core/mask';
import { runTitle } from '@core/run/identity/names';
import { type InboxItem, type InboxOption, isBlocking } from '@core/run/inbox/feature';

export interface Waiting {
  card: CardRef;
  /** The run's name, project and branch. */
  origin: string;
  item: InboxItem;
}

/** Everything that waits for the user: what holds a run up comes first, and then the oldest. */
export const waitingIn = (runs: readonly RunView[]): Waiting[] =>
  runs
    .flatMap((run) =>
      run.inbox.items.map((item) => ({ card: { runId: run.id, itemId: item.id }, origin: runTitle(run), item })),
    )
    .toSorted((a, b) => Number(isBlocking(b.item)) - Number(isBlocking(a.item)) || a.item.askedAt - b.item.askedAt);

export const cardKey = ({ runId, itemId }: CardRef): string => `${runId}/${itemId}`;

/** The answers that one press can give. What is partly masked is allowed only on its card, which shows it whole. */
export function pressableOptions({ kind, options, quote }: InboxItem): InboxOption[] {
  const isMasked = kind === 'approval' && holdsSecret(quote?.text ?? '');
  return options.filter(({ id, text }) => text !== 'required' && (!isMasked || id === 'deny'));
}

/** The command or message in question, on one line. If it must be cut, the deciding part is kept. */
export function gistOf({ quote, detail }: InboxItem, length: number): string {
  if (!quote) return detail ? excerpt(translate(detail), length) : '';
  const { text, span } = quote;
  return excerpt(
    span && span.start > 0 && span.end >= length
      ? `… ${mask(text).slice(mask(text.slice(0, span.start)).length)}`
      : text,
    length,
  );
}
