import type { Run } from '../../engine/types';
import { baseName, excerpt } from '../../format';

export const maxNameLength = 80;
/** About what a sidebar or a menu shows whole. */
const suggestedLength = 44;

/** One line, without the characters that could hide or reorder what stands beside it. */
export const cleanName = (text: string): string =>
  text
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll(/[\p{Bidi_Control}\u200B]/gu, '')
    .toWellFormed()
    .trim();

/** A prompt's first sentence, cut between words. */
export function nameFromPrompt(prompt = ''): string | undefined {
  const firstLine = /^.*[\p{L}\p{N}].*$/mu.exec(prompt.slice(0, 2000))?.[0] ?? '';
  const words = cleanName(firstLine).replace(/^(?:(?:#+|[>*-]|\d+[.)]|\[ \]|please,?) )+/i, '');
  const [sentence = ''] = words.split(/(?<=.{8})(?:[.!?:](?: |$)|[。！？])/);
  if (sentence.length <= suggestedLength) return sentence || undefined;
  const lastSpace = sentence.lastIndexOf(' ', suggestedLength - 1);
  if (lastSpace < suggestedLength / 2) return excerpt(sentence, suggestedLength);
  return `${sentence.slice(0, lastSpace).replace(/[,;]$/, '')}…`;
}

/** Until its first prompt, a run goes by the start of its id. */
export const runName = ({ id, identity, turn }: Run): string =>
  identity.name ?? nameFromPrompt(turn.objective) ?? `#${id.slice(0, 4)}`;

export interface Titled {
  host?: string;
  project: string;
  summary: { name: string; branch?: string };
}

/** `shop (main)`, or `server:shop (main)` */
export const runPlace = ({ host, project, summary: { branch } }: Titled): string =>
  `${host ? `${host}:` : ''}${excerpt(baseName(project), 32)}${branch ? ` (${excerpt(branch, 32)})` : ''}`;

/** For where there is only a line of text: `Fix the cart · shop (main)` */
export const runTitle = (run: Titled): string => `${run.summary.name} · ${runPlace(run)}`;

/** `name`, numbered if another run has it. */
export function distinctName(name: string, taken: readonly string[]): string {
  let candidate = name;
  for (let n = 2; taken.includes(candidate); n++) candidate = `${excerpt(name, maxNameLength - 6)} (${n})`;
  return candidate;
}
