import type { SettingKey, Settings } from './schema';

/** A budget or a permission: to pass over one would let a run spend or do what the user ruled out. */
export const isLimit = (key: string): boolean => /^(budget|permissions)\./.test(key);

/** Whether a line that cannot be read was meant as a limit, however its name is misspelled or nested. */
export const looksLikeLimit = (name: string, value: unknown): boolean =>
  /budg|permis|usd\b|\.all\.|\bdeny\b/i.test(`${name} ${JSON.stringify(value)}`);

/** Each from the loosest to the strictest. */
const scales: [RegExp, unknown[]][] = [
  [/^permissions\.(?!rules)/, ['default', 'ask', 'deny']],
  [/^budget\..*action$/, ['notify', 'ask', 'finish']],
  [/^budget\.priority$/, ['high', 'normal', 'low']],
  [/^subagents\.mode$/, ['unlimited', 'limit', 'ask', 'off']],
];

/** Whether the change may allow more than before. Two times of day, or two lists of rules, have no order, so it may. */
export function loosens<Key extends SettingKey>(key: Key, from: Settings[Key], to: Settings[Key]): boolean {
  if (from === null || !(isLimit(key) || key.startsWith('subagents.'))) return false;
  const scale = scales.find(([keys]) => keys.test(key))?.[1];
  if (scale) return scale.indexOf(to) < scale.indexOf(from);
  if (typeof from !== 'number' || typeof to !== 'number') return JSON.stringify(from) !== JSON.stringify(to);
  return key.includes('reserve') ? to < from : to > from;
}
