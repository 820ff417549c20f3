const essence = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/\s+/g, ' ')
    .replace(/[ .?!。]{1,9}$/, '')
    .trim();

/** Equal but for case, spacing, character width and the closing punctuation. */
export const sameWords = (a: string, b: string): boolean => essence(a) === essence(b);
