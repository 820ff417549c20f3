export const carryOnInPlace =
  'Sentinel here: the notes are saved, and this conversation goes on with another model. Carry on with the work.';

/** Gemini CLI would attach the file that an `@` names, and passes on the backslash that keeps it from doing so. */
export function withoutMentions(text: string): string {
  const escaped = text.replaceAll(/(?<!\\)@(?=\S)/g, '\\@');
  return escaped === text
    ? text
    : `${escaped}\n\n(Sentinel put a backslash before at signs above. Read them without it.)`;
}
