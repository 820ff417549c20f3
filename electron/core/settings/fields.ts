import { excerpt } from '../format';
import { type Phrase, phrase, Refusal } from '../phrase';

export type Threshold = { percent: number } | { tokens: number };

/** How one kind of value is read from a file, a form or a command line, and written back. */
export interface Field<Value> {
  control: 'toggle' | 'choice' | 'text' | 'lines' | 'hotkey';
  options?: readonly string[];
  /** What it takes, in words. */
  accepts: Phrase;
  /** Undefined for input that it does not take. */
  read(input: unknown): Value | undefined;
  /** Text that `read` takes back. */
  format(value: Value): string;
}

/** Lower case, with full-width characters and stray spaces folded away. */
export const plain = (input: unknown): string =>
  ['string', 'number', 'boolean'].includes(typeof input) ? String(input).normalize('NFKC').trim().toLowerCase() : '\0';

/** `150,000`, `150 000` and `1.5`. A comma before anything but three digits is ambiguous, so it is not a number. */
function readNumber(text: string): number | undefined {
  const isNumber = /^(\d+|\d{1,3}([,_ ]\d{3})+)?(\.\d+)?$/.test(text) && text !== '';
  return isNumber ? Number(text.replaceAll(/[,_ ]/g, '')) : undefined;
}

const within = (value: number | undefined, min: number, max: number): number | undefined =>
  value !== undefined && value >= min && value <= max ? value : undefined;

export function readTokens(input: unknown): number | undefined {
  const [, digits = '', unit] = /^([\d.,_ ]+?)\s*([km])?(?:\s*tokens?)?$/.exec(plain(input).slice(0, 40)) ?? [];
  const amount = readNumber(digits);
  if (amount === undefined || (!unit && digits.includes('.'))) return undefined;
  return Math.round(amount * (unit === 'm' ? 1e6 : unit === 'k' ? 1000 : 1));
}

const tokensText = (tokens: number): string => (tokens % 1000 === 0 ? `${tokens / 1000}k` : String(tokens));

export const toggle: Field<boolean> = {
  control: 'toggle',
  accepts: phrase('true or false'),
  read(input) {
    if (/^(true|on|yes|1)$/.test(plain(input))) return true;
    return /^(false|off|no|0)$/.test(plain(input)) ? false : undefined;
  },
  format: String,
};

export const choice = <const Option extends string>(...options: Option[]): Field<Option> => ({
  control: 'choice',
  options,
  accepts: phrase('one of {{options}}', { options: options.join(', ') }),
  read: (input) => options.find((option) => option.toLowerCase() === plain(input).replaceAll(/[\s_]+/g, '-')),
  format: String,
});

/** `unit` matches the signs or words that people type around such a number. */
export const decimal = (min: number, max: number, unit = /$^/): Field<number> => ({
  control: 'text',
  accepts: phrase('a number from {{min}} to {{max}}', { min, max }),
  read: (input) => within(readNumber(plain(input).replace(unit, '').trim()), min, max),
  format: String,
});

export const integer = (min: number, max: number, unit?: RegExp): Field<number> => ({
  ...decimal(min, max, unit),
  accepts: phrase('a whole number from {{min}} to {{max}}', { min, max }),
  read(input) {
    const value = decimal(min, max, unit).read(input);
    return Number.isInteger(value) ? value : undefined;
  },
});

export const minutes = (min: number, max: number): Field<number> => integer(min, max, /(m|mins?|minutes?)$/);
export const hours = decimal(0.001, 10_000, /(h|hrs?|hours?)$/);
export const dollars = decimal(0.01, 1_000_000, /^(us)?\$|(\$|usd|dollars?)$/);

export const percent = (min: number, max: number): Field<number> => ({
  ...decimal(min, max, /(%|percent)$/),
  accepts: phrase('a percentage from {{min}}% to {{max}}%', { min, max }),
  format: (value) => `${value}%`,
});

export const tokens: Field<number> = {
  control: 'text',
  accepts: phrase('a number of tokens from 1k to 10M, such as 150k'),
  read: (input) => within(readTokens(input), 1000, 1e7),
  format: tokensText,
};

const thresholdPercent = percent(10, 95);

export const threshold: Field<Threshold> = {
  control: 'text',
  accepts: phrase('a percentage from 10% to 95%, or a number of tokens such as 150k'),
  read(input) {
    const [share, count] = [thresholdPercent.read(input), tokens.read(input)];
    if (share !== undefined) return { percent: share };
    return count === undefined ? undefined : { tokens: count };
  },
  format: (value) => ('percent' in value ? `${value.percent}%` : tokensText(value.tokens)),
};

/** Adds a value for "no limit", which is null. Empty text is not it: that is what a script's unset variable gives. */
export const optional = <Value>(field: Field<Value>, word: 'none' | 'off' = 'none'): Field<Value | null> => ({
  ...field,
  accepts: phrase('{{accepts}}, or {{word}}', { accepts: field.accepts, word }),
  read: (input) => (input === null || /^(none|off|unlimited)$/.test(plain(input)) ? null : field.read(input)),
  format: (value) => (value === null ? word : field.format(value)),
});

export const text: Field<string> = {
  control: 'text',
  accepts: phrase('one line of up to 1,000 characters'),
  read: (input) => (typeof input === 'string' && /^[^\p{Cc}]{0,1000}$/u.test(input.trim()) ? input.trim() : undefined),
  format: String,
};

export const projectFile: Field<string> = {
  ...text,
  accepts: phrase('a file inside the project, such as NOTES.md'),
  read(input) {
    const path = text.read(input)?.replaceAll('\\', '/').replace(/^\.\//, '');
    const escapes = (part: string): boolean => ['', '.', '..', '.git'].includes(part);
    return path && !/^~|[:*?]/.test(path) && !path.split('/').some(escapes) ? path : undefined;
  },
};

export const timeOfDay: Field<string> = {
  control: 'text',
  accepts: phrase('a time of day, such as 07:30 or 7am'),
  read(input) {
    const [, hour, minute, half] = /^(\d{1,2})(?:[:.]([0-5]\d))?\s*(?:([ap])\.?m\.?)?$/.exec(plain(input)) ?? [];
    if (!hour || (!minute && !half) || Number(hour) > (half ? 12 : 23)) return undefined;
    const onClock = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
    return `${String(onClock).padStart(2, '0')}:${minute ?? '00'}`;
  },
  format: String,
};

export function parseField<Value>(key: string, field: Field<Value>, input: unknown): Value {
  const value = field.read(input);
  if (value !== undefined) return value;
  const given = excerpt(typeof input === 'string' ? input : (JSON.stringify(input) ?? ''), 80);
  throw new Refusal(phrase('{{key}} takes {{accepts}}, not "{{given}}".', { key, accepts: field.accepts, given }));
}
