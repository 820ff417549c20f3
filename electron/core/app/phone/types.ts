import type { Phrase } from '../../phrase';

export const publicServer = 'https://ntfy.sh';

/** All of it but the server is secret: whoever reads the topic can answer. */
export interface Pairing {
  /** An origin, with no path. */
  server: string;
  topic: string;
  /** Where the buttons post their tokens. */
  replyTopic: string;
  accessToken?: string;
  /** The server takes no anonymous reply, so each button must carry the access token. */
  buttonsSignIn?: boolean;
}

/** What the windows and the command line may know. */
export interface PhoneStatus {
  server: string;
  trouble?: Phrase;
}

/** The words of a message, masked and within ntfy's sizes. */
export interface Note {
  title: string;
  body: string;
}

/** A message as it goes to the server. */
export interface Letter extends Note {
  /** A later message with the same id replaces it on the phone. */
  id: string;
  rings: boolean;
  buttons: { label: string; token: string }[];
}

export interface Failure {
  /** Only after `unreachable` is it unknown whether the server acted. */
  kind: 'unreachable' | 'busy' | 'refused';
  cause: Phrase;
  /** In milliseconds, if the server named a time. */
  retryAfter?: number;
}

declare module '../../engine/types' {
  interface World {
    /** Null until a phone is paired. */
    phone: PhoneStatus | null;
  }
}

declare module '../commands' {
  interface AppCommands {
    /** Makes new topics in place of any earlier ones, and resolves to the URL to subscribe to. */
    'phone.pair'(input: { server?: string; accessToken?: string }): string;
    /** That URL again, for windows alone. */
    'phone.url'(input: object): string;
    'phone.status'(input: object): PhoneStatus | null;
    'phone.test'(input: object): void;
    /** Sends the report's gist, from `since` on, if a phone is paired. */
    'phone.summarize'(input: { since: number }): void;
    'phone.unpair'(input: object): void;
  }
}

/** Android's app subscribes from a link of its own scheme, and from no other. */
export const appLink = (topicUrl: string): string =>
  `${topicUrl.replace(/^https?:/, 'ntfy:')}${topicUrl.startsWith('http:') ? '?secure=false' : ''}`;
