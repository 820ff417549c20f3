import type { Events } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';

export type Trouble = 'rate-limit' | 'outage' | 'error';

const passingErrors = ['overloaded', 'server_error', 'max_output_tokens'];

export const troubleWords: Record<Trouble, Phrase> = {
  'rate-limit': phrase('Stopped by a usage limit'),
  outage: phrase('Stopped by an outage'),
  error: phrase('Stopped by an error'),
};

export function troubleOf({ error, message }: Events['turn.failed']): Trouble {
  if (error === 'rate_limit') return 'rate-limit';
  const isRejection = /API Error: 4(?!08)\d\d/.test(message);
  return passingErrors.includes(error) || (error === 'unknown' && !isRejection) ? 'outage' : 'error';
}
