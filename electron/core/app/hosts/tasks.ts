import { phrase, Refusal } from '../../phrase';
import { hostKey, splitId } from './names';

/** A task command's input, with the host that its ids name, and the ids as that host knows them. */
export function addressTask(input: unknown): unknown {
  const given = Object(input) as Record<string, unknown>;
  const ids = ['id', 'after', 'before'].flatMap((field) => {
    const typed = given[field];
    return typeof typed === 'string' ? [{ field, ...splitId(typed) }] : [];
  });
  const host = typeof given.host === 'string' ? hostKey(given.host) : ids.find(({ field }) => field === 'id')?.host;
  if (ids.some((one) => one.host !== undefined && one.host !== host))
    throw new Refusal(phrase('Those tasks are not on the same machine.'));
  return host === undefined
    ? input
    : { ...given, ...Object.fromEntries(ids.map(({ field, id }) => [field, id])), host };
}
