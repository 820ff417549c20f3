/** What acts on a terminal, reorders a line or takes no room in it. Spaces of any width are seen for what they are. */
const unseen = /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** Emoji, and scripts such as Persian, are written with joiners and selectors. */
const shaping = /(?<=(?![\p{ASCII}\p{DI}])[\p{L}\p{M}\p{Emoji}]\ufe0f?)(?:\p{Join_Control}|\ufe0f)|\ufe0f(?=\u20e3)/uy;

export const replaceUnseen = (text: string, show: (character: string) => string): string =>
  text.replaceAll(unseen, (character, at: number) => {
    shaping.lastIndex = at;
    return shaping.test(text) ? character : show(character);
  });

const spellOut = (character: string): string =>
  `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`;

/** Text that reads as what it is: a control character is blotted out, and an invisible one is named. */
export const reveal = (text: string): string =>
  replaceUnseen(text, (character) => (/\p{Cc}/u.test(character) ? '\uFFFD' : spellOut(character)));
