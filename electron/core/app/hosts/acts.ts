import { excerpt } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { CommandResult } from '../commands';

const readingVerbs = new Set(
  `branch changes check commits costs diskUse export get list outgoing own patch preview probe projectCommands read
  refresh status suggest suggestSetup survey terms text trace tryCheck url view`.split(/\s+/),
);

/** Each takes the place of the one before. A pairing's answer is a secret, which must not be noted down. */
const replacing = new Set(['settings.follow', 'budget.share', 'review.look', 'phone.pair']);

export const onlyReads = (name: string): boolean => readingVerbs.has(name.slice(name.indexOf('.') + 1));

/** A command that must be carried out once at most, and whose fate the user must learn. */
export const isAct = (name: string): boolean => !onlyReads(name) && !replacing.has(name);

/** Names an act, so that the user knows it again hours later. */
export function describeAct(name: string, input: unknown): Phrase {
  const { text, answer, option, prompt, id, folder } = Object(input) as Record<string, unknown>;
  const own = [text, answer, option, prompt, id, folder].find((value) => typeof value === 'string' && value !== '');
  const words = excerpt(typeof own === 'string' ? own : '', 200);
  if (name.endsWith('.answer')) return phrase('your answer “{{words}}”', { words });
  if (name === 'queue.add') return phrase('the queued item “{{words}}”', { words });
  return phrase('the command “{{words}}”', { words: `${name.replace('.', ' ')} ${words}`.trim() });
}

export const describeFate = (what: Phrase, result: CommandResult): Phrase =>
  result.ok
    ? phrase('The link is back, and {{what}} was carried out.', { what })
    : phrase('The link is back. As for {{what}}: {{reason}}', { what, reason: result.reason });
