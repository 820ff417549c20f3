import { type Phrase, phrase, verbatim } from '@core/phrase';

/** Where the store says what went wrong; a later report with the same id replaces the earlier. */
export interface Reporter {
  report(id: string, text: Phrase): void;
  clear(id: string): void;
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

export function causeOf(error: unknown): Phrase {
  const code = errorCode(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') return phrase('the disk is full');
  if (code === 'EROFS' || code === 'EACCES' || code === 'EPERM') return phrase('it is read-only or not yours');
  return verbatim(error instanceof Error ? error.message : String(error));
}
