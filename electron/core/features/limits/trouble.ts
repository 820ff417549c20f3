import type { Events } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';

export type Trouble = 'rate-limit' | 'outage' | 'refusal' | 'error';

const passingErrors = ['overloaded', 'server_error', 'max_output_tokens'];

/** The account or the set-up is at fault, so a fresh context would be refused too. */
const notTheContext =
  /API Error: 40[1-4]|credit balance|billing|usage limit|api key|\/login|log ?in\b|authenticat|organi[sz]ation|selected model/i;

export const troubleWords: Record<Trouble, Phrase> = {
  'rate-limit': phrase('Stopped by a usage limit'),
  outage: phrase('Stopped by an outage'),
  refusal: phrase('Stopped by an error'),
  error: phrase('Stopped by an error'),
};

export function troubleOf({ error, message }: Events['turn.failed']): Trouble {
  if (error === 'rate_limit') return 'rate-limit';
  const isRejection = /API Error: 4(?!08)\d\d/.test(message);
  const isAboutRequest = error === 'invalid_request' || (error === 'unknown' && isRejection);
  if (isAboutRequest && !notTheContext.test(message)) return 'refusal';
  return passingErrors.includes(error) || (error === 'unknown' && !isRejection) ? 'outage' : 'error';
}
