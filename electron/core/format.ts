import { mask } from './mask';
import { reveal } from './unseen';

export const second = 1000;
export const minute = 60 * second;
export const hour = 60 * minute;
export const day = 24 * hour;

/** How an unreported figure is shown: never as 0. */
export const unknown = '–';

type Figure = number | null | undefined;
const known =
  (format: (value: number) => string) =>
  (value: Figure): string =>
    value === undefined || value === null ? unknown : format(value);

export const formatUsd = known((usd) => (usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`));

export const formatPercent = known((percent) => `${Math.round(percent)}%`);

export const formatTokens = known((tokens) => {
  if (tokens >= 999_500) return `${Number((tokens / 1e6).toFixed(1))}M`;
  return tokens >= 1000 ? `${Math.round(tokens / 1000)}k` : String(Math.round(tokens));
});

/** `45s`, `12m`, `3h 5m`. */
export const formatDuration = known((ms) => {
  const seconds = Math.max(0, Math.round(ms / second));
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes}m`;
  return `${Math.floor(minutes / 60)}h${minutes % 60 ? ` ${minutes % 60}m` : ''}`;
});

/** At most `length` characters, on one line. For words that must reach the model; people get an `excerpt`. */
export function clip(text: string, length = 120): string {
  const line = text
    .slice(0, length * 4)
    .replaceAll(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

/** A secret that begins inside an excerpt shows its shape within this many characters. */
const longestSecret = 4096;

/** A `clip` that is fit to show and to keep: secrets are masked before the cut, and nothing in it is invisible. */
export const excerpt = (text: string, length = 120): string =>
  clip(reveal(clip(mask(text.slice(0, length * 4 + longestSecret)), length)), length);

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
