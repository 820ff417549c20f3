import { currentLanguage } from '@core/view';

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format costs far more than using one, which shows in a list that scrolls. */
function format(at: number, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([currentLanguage(), options]);
  const known = formats.get(key) ?? new Intl.DateTimeFormat(currentLanguage(), options);
  formats.set(key, known);
  return known.format(at);
}

const date = { month: 'short', day: 'numeric' } as const;
const time = { hour: 'numeric', minute: '2-digit' } as const;

export const formatDay = (at: number): string => format(at, date);
export const formatTime = (at: number, weekday?: 'short'): string => format(at, { weekday, ...time });
export const formatMoment = (at: number): string => format(at, { ...date, ...time });
