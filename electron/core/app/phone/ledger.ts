import type { Settings } from '../../settings/schema';
import type { Matter } from './matters';
import type { Pace } from './pace';
import type { Note } from './types';

export interface Message {
  id: string;
  /** A digest stands for the rest of a burst, and a receipt replaces the question that was answered. */
  kind: 'question' | 'digest' | 'receipt' | 'news';
  /** `unsure` is saved before the request, and stays if no answer comes: the server is then asked what it has. */
  delivery: 'due' | 'unsure' | 'sent';
  /** Its matters. A question's and a digest's words are made from them as it is sent. */
  keys: string[];
  buttons: { token: string; option: string }[];
  note?: Note;
}

/** All that must outlast a restart, so that no question is lost and none comes twice. */
export interface Ledger {
  messages: Message[];
  /** Since when matters wait that no message covers. */
  gatheringSince?: number;
  /** When the latest questions were given a message of their own. */
  singledOut: number[];
  rangAt?: number;
  /** When the user asked for the next questions, which shows that they are awake and looking. */
  invitedAt?: number;
  /** The server's id of the last tap that was taken. */
  lastTap?: string;
  pace: Pace;
}

export const emptyLedger: Ledger = { messages: [], singledOut: [], pace: { requests: [], posts: [] } };

export interface Situation {
  now: number;
  away: boolean;
  server: string;
  settings: Pick<Settings, 'phone.quietHours' | 'phone.titlesOnly'>;
  matters: readonly Matter[];
  /** Cannot be guessed. */
  newToken(): string;
}

export const isAboutMatters = ({ kind }: Message): boolean => kind === 'question' || kind === 'digest';

export const openMatters = ({ keys }: Message, { matters }: Situation): Matter[] =>
  matters.filter(({ key }) => keys.includes(key));

export const newsMessage = (id: string, note: Note): Message => ({
  id,
  kind: 'news',
  delivery: 'due',
  keys: [],
  buttons: [],
  note,
});
