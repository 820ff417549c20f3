/* oxlint-disable no-control-regex -- terminal input is made of control characters */
const FOCUS_AND_MOUSE_REPORTS = /\x1b\[(?:[IO]|<\d+;\d+;\d+[Mm])/g;
const CONTROLS_BUT_WHITESPACE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

export const isTyping = (input: string) => input.replace(FOCUS_AND_MOUSE_REPORTS, '') !== '';

/** Without this, pasted text could end the bracketed paste early and go on as keys. */
export const pastableText = (text: string) => text.replace(CONTROLS_BUT_WHITESPACE, '');

/** Paths as a native terminal types them on a drop: one word each, with a space after. */
export function droppedPaths(paths: string[], platform: string): string {
  const quote = (path: string) => {
    if (platform === 'win32') return /[\s&()^;,=']/.test(path) ? `"${path}"` : path;
    return /^[\p{L}\p{N}_./+@:-]+$/u.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
  };
  return paths.map((path) => `${quote(path)} `).join('');
}
