/** Gemini CLI would attach the file that an `@` names, and passes on the backslash that keeps it from doing so. */
export function withoutMentions(text: string): string {
  const escaped = text.replaceAll(/(?<!\\)@(?=\S)/g, '\\@');
  return escaped === text
    ? text
    : `${escaped}\n\n(Sentinel put a backslash before at signs above. Read them without it.)`;
}

export const takeOverFromStuck = (told: { text: string; isAnswered?: boolean }[]): string =>
  [
    'Sentinel here: another agent had the messages below, and was cut off before it wrote notes. It may have done part ' +
      'or all of that work, so look at the project and its git history first. Then do what is left. ' +
      'It ended a turn after each message that is marked as answered, so do not repeat the work of those.',
    ...told.map(({ text, isAnswered }) => `<message${isAnswered ? ' answered' : ''}>\n${text}\n</message>`),
  ].join('\n\n');
