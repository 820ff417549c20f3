import { currentLanguage } from '@core/i18n';

const formatter = (options: Intl.DateTimeFormatOptions) => (at: number) =>
  new Date(at).toLocaleString(currentLanguage(), options);

export const formatDay = formatter({ month: 'short', day: 'numeric' });
export const formatMoment = formatter({ month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
export const formatClock = formatter({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
