/** Text for the user, kept apart from its values so that it can be stored now and translated when shown. */
export interface Phrase {
  /** English, with `{{name}}` placeholders. It is also the translation key. */
  text: string;
  values?: PhraseValues;
}

export type PhraseValues = Record<string, string | number | Phrase>;

/** `text` must be a string literal: the translation check finds the keys by reading the source. */
export const phrase = (text: string, values?: PhraseValues): Phrase => (values ? { text, values } : { text });

/** Wraps a user's or an agent's words, which are never translated or interpolated. */
export const verbatim = (text: string): Phrase => phrase('{{text}}', { text });

export function english({ text, values = {} }: Phrase): string {
  return text.replaceAll(/\{\{(\w+)\}\}/g, (placeholder, name: string) => {
    const value = values[name] ?? placeholder;
    return typeof value === 'object' ? english(value) : String(value);
  });
}

/** A request that Sentinel turns down, with the cause in words for the user. */
export class Refusal extends Error {
  readonly reason: Phrase;

  constructor(reason: Phrase) {
    super(english(reason));
    this.reason = reason;
  }
}
