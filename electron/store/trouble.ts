import { type Phrase, phrase, Refusal, verbatim } from '@core/phrase';
import { z } from 'zod';

/** Where the store says what went wrong; a later report with the same id replaces the earlier. */
export interface Reporter {
  report(id: string, text: Phrase): void;
  clear(id: string): void;
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** As opposed to a fault in what was read. */
export const isSystemError = (error: unknown): boolean => Object(error).syscall !== undefined;

const diskFull = phrase('the disk is full');
const readOnly = phrase('it is read-only or not yours');

/** Whether a problem comes down to a disk that takes nothing, so that work may be lost. */
export const isDiskTrouble = ({ text, values = {} }: Phrase): boolean =>
  text === diskFull.text ||
  text === readOnly.text ||
  Object.values(values).some((value) => typeof value === 'object' && isDiskTrouble(value));

export function causeOf(error: unknown): Phrase {
  if (error instanceof Refusal) return error.reason;
  const code = errorCode(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') return diskFull;
  if (code === 'EROFS' || code === 'EACCES' || code === 'EPERM') return readOnly;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return phrase('it is not saved as UTF-8');
  if (error instanceof z.ZodError)
    return verbatim(error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; '));
  return verbatim(error instanceof Error ? error.message.replace(/^JSON5: /, '') : String(error));
}
