import { minute, second } from '../../format';
import { isAboutMatters, type Ledger, type Message, openMatters, type Situation } from './ledger';
import type { Matter } from './matters';
import { isQuiet, within } from './pace';
import { type Choice, choicesOf, showNext } from './words';

/** Questions come in clusters, and some are gone again at once. */
const gatherFor = 2 * second;
/** A message has room for the buttons of one question, so a burst is a few of those and one digest of the rest. */
export const burst = { questions: 3, lasts: minute };

const isInvited = ({ invitedAt }: Ledger, now: number): boolean =>
  invitedAt !== undefined && within([invitedAt], burst.lasts, now).length > 0;

function mayDisturb(ledger: Ledger, { away, settings, now }: Situation): boolean {
  return isInvited(ledger, now) || (away && !isQuiet(settings['phone.quietHours'], now));
}

function messageFor(kind: Message['kind'], matters: Matter[], choices: Choice[], situation: Situation): Message {
  const buttons = choices.map(({ option }) => ({ option, token: situation.newToken() }));
  return { id: situation.newToken(), kind, delivery: 'due', keys: matters.map(({ key }) => key), buttons };
}

/** Gives messages to the matters that have none. Returns when to look again, if any are left waiting. */
export function planBurst(ledger: Ledger, situation: Situation): number | undefined {
  const { now, matters, settings } = situation;
  const isWelcome = mayDisturb(ledger, situation);
  const isMoot = (message: Message): boolean =>
    isAboutMatters(message) &&
    message.delivery === 'due' &&
    (!isWelcome || openMatters(message, situation).length === 0);
  if (ledger.messages.some(isMoot)) ledger.messages = ledger.messages.filter((message) => !isMoot(message));

  const covered = new Set(ledger.messages.flatMap(({ keys }) => keys));
  const waiting = matters.filter(({ key }) => !covered.has(key));
  if (waiting.length === 0 || !isWelcome) {
    delete ledger.gatheringSince;
    return waiting.length > 0 && situation.away ? now + minute : undefined;
  }

  ledger.gatheringSince = Math.min(ledger.gatheringSince ?? now, now);
  if (now < ledger.gatheringSince + gatherFor) return ledger.gatheringSince + gatherFor;
  // What piles up during an outage is one burst too.
  if (ledger.messages.some((message) => isAboutMatters(message) && message.delivery !== 'sent')) return undefined;
  const lately = within(ledger.singledOut, burst.lasts, now);
  const room = burst.questions - lately.length;
  if (room <= 0) return Math.min(...lately) + burst.lasts;

  // A digest of one would be no shorter than the question itself.
  const singles = waiting.slice(0, waiting.length === room + 1 ? undefined : room);
  const rest = waiting.slice(singles.length);
  for (const matter of singles)
    ledger.messages.push(messageFor('question', [matter], choicesOf(matter, settings['phone.titlesOnly']), situation));
  if (rest.length > 0) ledger.messages.push(messageFor('digest', rest, [showNext()], situation));
  ledger.singledOut = [...lately, ...singles.map(() => now)];
  delete ledger.gatheringSince;
  return undefined;
}
