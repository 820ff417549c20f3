import type { Route } from '@core/app/route';
import type { Phrase } from '@core/phrase';
import type { NoticeKind } from '@core/run/notices/feature';

/** News that belongs to no one run, for whatever can reach the user. */
export interface HostAlert {
  kind: Exclude<NoticeKind, 'info'>;
  title: Phrase;
  body: Phrase;
  /** Where Home says more. */
  route: Route;
}
