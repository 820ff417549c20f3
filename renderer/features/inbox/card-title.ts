import { clip, type InboxItem, translate } from '@core/view';
import { visibleText } from './visible-text';

const maxLength = 100;

/**
 * An approval goes by its command, and any other card by its question. A long command gives its deciding part, with
 * `…` for whatever is left out; `isWhole` says that nothing is.
 */
export function cardTitle({ kind, title, quote }: InboxItem): { text: string; isCommand: boolean; isWhole: boolean } {
  const command = kind === 'approval' ? quote?.text.trim() : undefined;
  if (!quote || !command) return { text: visibleText(translate(title)), isCommand: false, isWhole: false };
  if (command.length <= maxLength && !command.includes('\n')) {
    return { text: visibleText(command), isCommand: true, isWhole: true };
  }
  const { start = 0, end = quote.text.length } = quote.span ?? {};
  const part = clip(visibleText(quote.text.slice(start, end)), maxLength);
  const before = quote.text.slice(0, start).trim() ? '… ' : '';
  const after = quote.text.slice(end).trim() && !part.endsWith('…') ? ' …' : '';
  return { text: `${before}${part}${after}`, isCommand: true, isWhole: false };
}
