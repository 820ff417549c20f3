const unseen = /(?![ \n\t])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** Spells out each character that could hide or reorder part of a command. */
export const visibleText = (text: string): string =>
  text.replaceAll(
    unseen,
    (character) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`,
  );
