import type { Context } from '../../engine/types';
import { formatDuration, formatTokens, formatUsd } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { needsTheClient } from '../../run/agent/typed-prompt';
import type { InboxOption, Question } from '../../run/inbox/feature';

export const coldTopic = 'cold-start';
export const unsentTopic = 'unsent-message';

function price({ run }: Context): Phrase {
  const usd = run.cache.resumed?.estimatedUsd;
  const values = { tokens: formatTokens(run.usage.tokens), usd: formatUsd(usd) };
  return usd === undefined
    ? phrase('Continuing sends {{tokens}} tokens again, uncached.', values)
    : phrase('Continuing sends {{tokens}} tokens again, uncached. Claude Code estimates {{usd}}.', values);
}

function stateOfNotes({ run, now }: Context): Phrase {
  const { last, coversWork } = run.notes;
  if (!last) return phrase('There are no notes yet: writing them, like compacting, sends the context once.');
  const age = formatDuration(now - last.at);
  return coversWork
    ? phrase('The notes are {{age}} old and no work was done since, so a fresh start avoids that.', { age })
    : phrase('The notes are {{age}} old and miss the work done since.', { age });
}

/** Without a message, it is about a resume. */
export function coldQuestion(message: string | undefined, isTyped: boolean, ctx: Context): Question {
  const { last, coversWork } = ctx.run.notes;
  // A fresh start or a compaction sends the prompt again, as plain text.
  const mayResend = !isTyped || !needsTheClient(message ?? '');
  const freshIsBest = coversWork && mayResend;
  const fresh = last ? phrase('Start fresh from the notes') : phrase('Write notes, then start fresh');
  const detours: InboxOption[] = [
    { id: 'fresh', label: fresh, tone: freshIsBest ? 'primary' : undefined },
    { id: 'compact', label: phrase('Compact first') },
  ];
  return {
    id: coldTopic,
    topic: coldTopic,
    kind: 'confirmation',
    blocking: true,
    // Compacting would pay for the whole context too, and stale notes would lose work.
    unattended: isTyped ? 'cold-prompt' : 'cold-message',
    title: message === undefined ? phrase('Resume with a lapsed cache?') : phrase('Send into a lapsed cache?'),
    detail: phrase('{{price}} {{notes}}', { price: price(ctx), notes: stateOfNotes(ctx) }),
    quote: message === undefined ? undefined : { text: message },
    options: [
      { id: 'allow', label: phrase('Continue'), tone: freshIsBest ? undefined : 'primary' },
      ...(mayResend ? detours : []),
      { id: 'deny', label: phrase('Cancel') },
    ],
  };
}

/** The card is where the message is kept. */
export const unsentMessage = (id: string, text: string): Question => ({
  id,
  topic: unsentTopic,
  kind: 'attention',
  title: phrase('This message was not sent'),
  detail: phrase('It stays here until you send or discard it.'),
  quote: { text },
  options: [
    { id: 'send', label: phrase('Send'), tone: 'primary' },
    { id: 'discard', label: phrase('Discard') },
  ],
});
