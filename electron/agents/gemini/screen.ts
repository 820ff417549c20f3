import { setTimeout as sleep } from 'node:timers/promises';
import { second } from '@core/format';
import type { Screen } from '../../terminal/mirror';
import type { Terminal } from '../../terminal/terminal';
import { printable, type PromptBox } from '../typist';

/** Gemini CLI takes an Enter that follows a paste too closely for a line break. */
const lookEveryMs = 250;
const userPause = second;

const isBorder = (line: string): boolean => /^\s?[▄▀─╭╰]/.test(line);
const promptMark = /^[│ ]?\s?[>*]( |$)/;

/** The prompt box, if the cursor is in it, it is not in shell mode, and no turn is under way. */
export function readIdlePrompt({ lines, cursor }: Screen): PromptBox | undefined {
  const top = lines.findLastIndex((line, row) => row < cursor.y && isBorder(line));
  const bottom = lines.findIndex((line, row) => row > cursor.y && isBorder(line));
  if (top < 0 || bottom < 0 || !promptMark.test(lines[top + 1] ?? '')) return undefined;
  if (lines.slice(Math.max(0, top - 5), top).some((line) => line.includes('esc to cancel'))) return undefined;
  const content = lines
    .slice(top + 1, bottom)
    .join('\n')
    .replace(promptMark, '')
    .replaceAll('│', '')
    .trim();
  return { draft: /^(Type your message or|Press '(Esc|i)' for)/.test(content) ? '' : content };
}

/** The text of the dialog in which Gemini CLI offers to retry a model that it cannot use. No hook reports it. */
export function readModelDialog({ lines }: Screen): string | undefined {
  const option = lines.findLastIndex((line) => /^\s?│[\s●]*1\. (Keep trying|Switch to)/.test(line));
  // An earlier launch's dialog can still be on the screen, with more boxes below it.
  if (option < 0 || lines.slice(option).filter(isBorder).length > 1) return undefined;
  const top = lines.findLastIndex((line, row) => row < option && isBorder(line));
  return lines
    .slice(top + 1, option)
    .join(' ')
    .replaceAll(/[│\s]+/g, ' ')
    .trim();
}

/** Types `text` once the box is idle and empty, and presses Enter until it is taken. */
export async function typePrompt(terminal: Terminal, text: string, isStillWanted: () => boolean): Promise<void> {
  let pastedAt: number | undefined;
  let previous: PromptBox | undefined;
  while (isStillWanted()) {
    const box = readIdlePrompt(await terminal.screen());
    const isSteady =
      box !== undefined && box.draft === previous?.draft && Date.now() - terminal.lastTypedAt > userPause;
    if (isSteady && pastedAt === undefined && !box.draft) {
      pastedAt = Date.now();
      // The space keeps a last backslash from breaking the line.
      terminal.write(`\x1b[200~${printable(text)} \x1b[201~`);
    } else if (isSteady && pastedAt !== undefined && box.draft && terminal.lastTypedAt < pastedAt) {
      terminal.write('\r');
    }
    previous = box;
    await sleep(lookEveryMs);
  }
}
