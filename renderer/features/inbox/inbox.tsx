import type { RunView } from '@core/app/run-view';
import { baseName, excerpt } from '@core/format';
import { t, translate } from '@core/i18n';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/figures';
import { Card, Muted, Row } from '../../ui/layout';
import { InboxCard, type InboxEntry, kindLooks } from './inbox-card';
import { visibleText } from './visible-text';

const keyOf = ({ runId, item }: InboxEntry): string => `${runId} ${item.id}`;

interface InboxProps {
  runs: Pick<RunView, 'id' | 'project' | 'inbox'>[];
  /** A button for the open card's corner. */
  corner: (entry: InboxEntry) => ReactNode;
}

/** One open card above a line for each of the rest. Oldest first, so that a new question never displaces the one being read. */
export function Inbox({ runs, corner }: InboxProps) {
  const [chosen, setChosen] = useState<string>();
  const entries = runs
    .flatMap(({ id, project, inbox }) => inbox.items.map((item) => ({ runId: id, project, item })))
    .toSorted((a, b) => a.item.askedAt - b.item.askedAt);
  const open = entries.find((entry) => keyOf(entry) === chosen) ?? entries[0];
  if (!open) return null;
  return (
    <>
      <InboxCard key={keyOf(open)} entry={open} corner={corner(open)} />
      {entries.length > 1 && (
        <Card flush>
          {entries
            .filter((entry) => entry !== open)
            .map((entry) => (
              <Row
                key={keyOf(entry)}
                icon={kindLooks[entry.item.kind].icon}
                tone="warning"
                title={visibleText(excerpt(translate(entry.item.title), 80))}
                onClick={() => setChosen(keyOf(entry))}
              >
                {(entry.item.blocking || entry.item.gate !== undefined) && (
                  <Badge tone="warning">{t('Holds up the run')}</Badge>
                )}
                {runs.length > 1 && <Muted>{baseName(entry.project)}</Muted>}
              </Row>
            ))}
        </Card>
      )}
    </>
  );
}
