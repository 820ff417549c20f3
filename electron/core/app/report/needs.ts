import { describeGauge } from '../../features/budget/gauges';
import { excerpt } from '../../format';
import { phrase, verbatim } from '../../phrase';
import { checkInWords, failingTopic, gaveUpTopic } from '../../run/outcome/selectors';
import type { RunView } from '../run-view';
import type { Need } from './types';

export function needsOf(run: RunView): Need[] {
  const { id: runId, project, inbox, budget, process, summary } = run;
  const needs: Pick<Need, 'itemId' | 'title' | 'detail'>[] = inbox.items.map(({ id, topic, title, detail, quote }) => ({
    itemId: id,
    title,
    detail: quote && topic !== failingTopic ? verbatim(excerpt(quote.text, 200)) : detail,
  }));
  const hasCard = inbox.items.some(({ topic }) => topic === failingTopic || topic === gaveUpTopic);
  if (summary.outcome === 'failing' && !hasCard) needs.push({ title: checkInWords(run) });
  if (summary.state === 'interrupted') needs.push({ title: phrase('Interrupted, and waiting to be resumed') });
  else if (summary.state === 'exited' && process.failure) needs.push({ title: process.failure });
  else if (summary.state === 'exited' && process.crashes.at(-1) === process.endedAt && process.endedAt)
    needs.push({ title: phrase('The agent crashed') });
  else if (summary.state === 'paused' && budget.stop && !needs.some(({ itemId }) => itemId === 'budget')) {
    needs.push({ title: summary.activity, detail: describeGauge(budget.stop.gauge) });
  }
  return needs.map((need) => ({ runId, project, name: summary.name, branch: summary.branch ?? null, ...need }));
}
