import { produce } from 'immer';
import { type Ledger, newsMessage, openMatters, type Situation } from './ledger';
import { choicesOf, receiptNote, refusalNote } from './words';

/** A message on the reply topic. Anyone may have written it. */
export interface Tap {
  /** The server's. */
  id: string;
  token: string;
}

export interface Answer {
  runId: string;
  asking: string;
  option: string;
}

/** `give` hands an answer to its run, and says whether it was taken. A tap that is not good changes nothing. */
export function takeTap(before: Ledger, tap: Tap, situation: Situation, give: (answer: Answer) => boolean): Ledger {
  return produce(before, (ledger) => {
    const message = ledger.messages.find(({ buttons }) => buttons.some(({ token }) => token === tap.token));
    const button = message?.buttons.find(({ token }) => token === tap.token);
    const matter = message && openMatters(message, situation)[0];
    if (!message || !button || !matter) return;

    if (message.kind === 'digest') {
      message.keys = [];
      message.buttons = [];
      ledger.singledOut = [];
      ledger.invitedAt = situation.now;
      ledger.lastTap = tap.id;
      return;
    }

    // The button was fit to send when it was sent, whatever the setting says now.
    const choice = choicesOf(matter, false).find(({ option }) => option === button.option);
    if (!choice || !matter.asking) return;
    ledger.lastTap = tap.id;
    const isTaken = give({ runId: matter.runId, asking: matter.asking, option: choice.option });
    const id = isTaken ? message.id : situation.newToken();
    const note = isTaken ? receiptNote(matter, choice) : refusalNote(matter);
    // The user is looking at the phone, so this goes first.
    ledger.messages = [
      { ...newsMessage(id, note), kind: 'receipt' },
      ...ledger.messages.filter((other) => other.id !== id),
    ];
  });
}
