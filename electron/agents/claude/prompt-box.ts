import type { Screen } from '../../terminal/mirror';
import type { PromptBox } from '../typist';

const isRule = (line: string): boolean => line.startsWith('──');

/** The prompt box, if the cursor is in it and no dialog waits behind it. */
export function readPromptBox({ lines, solidLines, cursor }: Screen): PromptBox | undefined {
  const top = lines.findLastIndex((line, row) => row < cursor.y && isRule(line));
  const bottom = lines.findIndex((line, row) => row > cursor.y && isRule(line));
  if (top < 0 || bottom < 0 || !lines[top + 1]?.startsWith('❯')) return undefined;
  const content = lines.slice(top + 1, bottom);
  const isMenu = /^❯\s+\d+\.\s/.test(content[0] ?? '') && content.some((line) => /^\s+\d+\.\s/.test(line));
  if (isMenu || lines.some((line) => line.includes('clear your message to answer'))) return undefined;
  return {
    draft: solidLines
      .slice(top + 1, bottom)
      .join('\n')
      .replace('❯', '')
      .trim(),
  };
}

/** Ctrl+S puts a draft aside until after the next submit. On an empty box it would bring an older one back. */
export const stashKey = '\x13';
