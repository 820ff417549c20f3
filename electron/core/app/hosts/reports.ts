import { total } from '../report/fold';
import type { Report } from '../report/types';

/** One report for all hosts. It ends where the earliest does, so marking it as reviewed hides nothing unread. */
export function joinReports(own: Report, others: Report[]): Report {
  if (others.length === 0) return own;
  const all = [own, ...others];
  const runs = all.flatMap((report) => report.runs);
  const withRuns = all.filter((report) => report.runs.length > 0);
  return {
    ...own,
    since: withRuns.length > 0 ? Math.min(...withRuns.map(({ since }) => since)) : own.since,
    until: Math.min(...all.map(({ until }) => until)),
    needs: all.flatMap(({ needs }) => needs),
    totals: total(runs),
    runs,
  };
}
