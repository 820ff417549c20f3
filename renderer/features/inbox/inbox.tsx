import { excerpt, runTitle, type RunView, t } from '@core/view';
import { type ReactNode, useState } from 'react';
import { Badge } from '../../ui/figures';
import { Card, Row } from '../../ui/layout';
import { cardTitle } from './card-title';
import { InboxCard, type InboxEntry, kindLooks } from './inbox-card';

const keyOf = ({ runId, item }: InboxEntry): string => `${runId} ${item.id}`;

function LineTitle({ entry }: { entry: InboxEntry }) {
  const { text, isCommand } = cardTitle(entry.item);
  return isCommand ? <code>{text}</code> : excerpt(text, 80);
}

interface InboxProps {
  runs: Pick<RunView, 'id' | 'host' | 'project' | 'inbox' | 'summary'>[];
  /** Says on each card which run asks. */
  named?: boolean;
  /** A button for the open card's corner. */
  corner?: (entry: InboxEntry) => ReactNode;
}

/** One open card above a line for each of the rest. Oldest first, so that none displaces the one being read. */
export function Inbox({ runs, named, corner }: InboxProps) {
  const [chosen, setChosen] = useState<string>();
  const entries = runs
    .flatMap(({ id, host, project, summary: { name, branch }, inbox }) =>
      inbox.items.map((item) => ({ runId: id, host, project, name, branch, item })),
    )
    .toSorted((a, b) => a.item.askedAt - b.item.askedAt);
  const open = entries.find((entry) => keyOf(entry) === chosen) ?? entries[0];
  if (!open) return null;
  return (
    <>
      <InboxCard key={keyOf(open)} entry={open} named={named} corner={corner?.(open)} />
      {entries.length > 1 && (
        <Card flush>
          {entries
            .filter((entry) => entry !== open)
            .map((entry) => (
              <Row
                key={keyOf(entry)}
                icon={kindLooks[entry.item.kind].icon}
                tone="warning"
                title={<LineTitle entry={entry} />}
                detail={named && runTitle({ project: entry.project, summary: entry })}
                onClick={() => setChosen(keyOf(entry))}
              >
                {(entry.item.blocking || entry.item.gate !== undefined) && (
                  <Badge tone="warning">{t('Holds up the run')}</Badge>
                )}
              </Row>
            ))}
        </Card>
      )}
    </>
  );
}
