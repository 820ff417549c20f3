import { type RunSummary, type RunView, viewOf } from '@core/app/run-view';
import { createRun } from '@core/engine/engine';
import { features } from '@core/features';
import { phrase } from '@core/phrase';
import type { InboxItem } from '@core/run/inbox/feature';
import { defaults } from '@core/settings/schema';

export const question = (id: string, changes: Partial<InboxItem> = {}): InboxItem => ({
  id,
  topic: 'guard',
  kind: 'approval',
  title: phrase('Allow a push?'),
  quote: { text: 'git push' },
  options: [
    { id: 'allow', label: phrase('Allow') },
    { id: 'run', label: phrase('Allow for this run') },
    { id: 'deny', label: phrase('Deny'), text: 'optional' },
  ],
  blocking: true,
  askedAt: 0,
  ...changes,
});

type Shape = Partial<RunSummary> & { items?: InboxItem[]; phase?: RunView['process']['phase'] };

export function runView(id: string, { items = [], phase = 'running', ...summary }: Shape = {}): RunView {
  const run = createRun({ id, project: `/code/${id}`, createdAt: 0 }, features);
  const view = viewOf({ ...run, process: { ...run.process, phase }, inbox: { items } }, defaults, features);
  return { ...view, summary: { ...view.summary, name: 'Fix it', ...summary } };
}
