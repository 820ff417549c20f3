import { produce } from 'immer';
import { minute } from '../../format';
import { burst, planBurst } from './bursts';
import { isAboutMatters, type Ledger, type Message, newsMessage, openMatters, type Situation } from './ledger';
import { afterFailure, countPost, countRequest, isQuiet, nextRequestAt, within } from './pace';
import type { Failure, Letter, Note } from './types';
import { choicesOf, digestNote, questionNote, showNext } from './words';

export type Request = { id: string; kind: Message['kind'] } & (
  | { type: 'publish'; letter: Letter }
  /** Asks the server whether it has the message. */
  | { type: 'look' }
  | { type: 'withdraw' }
);

export type Result = { failure: Failure } | { failure?: undefined; isOnServer: boolean };

export interface Step {
  /** To be saved before the request is made. */
  ledger: Ledger;
  request?: Request;
  wakeAt?: number;
}

const isObsolete = (message: Message, situation: Situation): boolean =>
  isAboutMatters(message) && openMatters(message, situation).length === 0;

function contentOf(message: Message, situation: Situation): Note & Pick<Letter, 'buttons'> {
  if (message.note) return { ...message.note, buttons: [] };
  const titlesOnly = situation.settings['phone.titlesOnly'];
  const matters = openMatters(message, situation);
  const single = message.kind === 'question' ? matters[0] : undefined;
  const buttons = (single ? choicesOf(single, titlesOnly) : [showNext()]).flatMap(({ option, label }) =>
    message.buttons.filter((button) => button.option === option).map(({ token }) => ({ label, token })),
  );
  return { ...(single ? questionNote(single, titlesOnly) : digestNote(matters)), buttons };
}

function rings({ kind }: Message, { rangAt }: Ledger, now: number): boolean {
  if (kind === 'receipt') return false;
  return kind === 'news' || rangAt === undefined || within([rangAt], burst.lasts, now).length === 0;
}

function begin(message: Message, ledger: Ledger, situation: Situation): Request {
  const { id, kind } = message;
  countRequest(ledger.pace, situation.now);
  if (isObsolete(message, situation)) return { type: 'withdraw', id, kind };
  if (message.delivery === 'unsure') return { type: 'look', id, kind };
  message.delivery = 'unsure';
  const letter = { ...contentOf(message, situation), id, rings: rings(message, ledger, situation.now) };
  return { type: 'publish', id, kind, letter };
}

/** The next thing to do. One request is under way at a time, and `conclude` takes its result. */
export function advance(before: Ledger, situation: Situation): Step {
  const { now, server, settings } = situation;
  let request: Request | undefined;
  const wakes: number[] = [];
  const ledger = produce(before, (draft) => {
    wakes.push(planBurst(draft, situation) ?? Infinity);
    const unsent = draft.messages.filter(({ delivery }) => delivery !== 'sent');
    const isHeld = ({ kind }: Message): boolean => kind === 'news' && isQuiet(settings['phone.quietHours'], now);
    if (unsent.some(isHeld)) wakes.push(now + minute);
    const next =
      unsent.find((message) => !isHeld(message)) ?? draft.messages.find((message) => isObsolete(message, situation));
    if (!next) {
      delete draft.pace.setback;
      return;
    }
    const allowedAt = nextRequestAt(draft.pace, server, now);
    if (allowedAt > now) wakes.push(allowedAt);
    else request = begin(next, draft, situation);
  });
  const wakeAt = Math.min(...wakes);
  return { ledger, request, wakeAt: wakeAt === Infinity ? undefined : wakeAt };
}

export const conclude = (before: Ledger, request: Request, result: Result, now: number): Ledger =>
  produce(before, (ledger) => {
    const { pace } = ledger;
    const { failure } = result;
    const wasTurnedDown = failure !== undefined && failure.kind !== 'unreachable';
    if (failure) pace.setback = afterFailure(pace.setback, failure, now);
    // A server that answers a look but takes no message has not recovered.
    else if (request.type !== 'look' || result.isOnServer) delete pace.setback;
    if (!failure && (request.type !== 'look' || result.isOnServer)) countPost(pace, now);

    // A tap can have turned the question into its receipt meanwhile.
    const message = ledger.messages.find(({ id, kind }) => id === request.id && kind === request.kind);
    if (!message) return;
    const others = ledger.messages.filter((other) => other !== message);
    if (result.failure) {
      if (wasTurnedDown && request.type === 'publish') message.delivery = 'due';
      // One that the server will not take must not hold up the others.
      if (result.failure.kind === 'refused') ledger.messages = [...others, message];
    } else if (request.type === 'withdraw' || (result.isOnServer && !isAboutMatters(message))) {
      ledger.messages = others;
    } else {
      message.delivery = result.isOnServer ? 'sent' : 'due';
      if (result.isOnServer && rings(message, ledger, now)) ledger.rangAt = now;
    }
  });

/** Queues a message that asks nothing. It goes out whether or not the user is away, but not in quiet hours. */
export const tell = (before: Ledger, id: string, note: Note): Ledger => ({
  ...before,
  messages: [...before.messages, newsMessage(id, note)],
});
