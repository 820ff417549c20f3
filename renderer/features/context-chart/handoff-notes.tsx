import { handoffKinds, type NotesRecord, notesRecords, t } from '@core/view';
import { Check } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { useJournal } from '../../state/journal';
import { Button } from '../../ui/button';
import { Badge } from '../../ui/figures';
import { Fold } from '../../ui/fold';
import { CodeBlock, Group } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';

const shownAtFirst = 5;

export function useNotes(runId: string): NotesRecord[] {
  const entries = useJournal(runId, handoffKinds);
  return useMemo(() => notesRecords(entries).toReversed(), [entries]);
}

function Outcome({ record: { number, received, resumed } }: { record: NotesRecord }) {
  if (number === undefined) return null;
  if (!received) return <Badge tone="warning">{t('Not delivered')}</Badge>;
  if (!resumed) return <Badge tone="info">{t('Delivered')}</Badge>;
  return (
    <Badge tone="success" icon={Check}>
      {t('Resumed')}
    </Badge>
  );
}

export function NotesList({ records }: { records: NotesRecord[] }) {
  const [all, setAll] = useState(false);
  if (records.length === 0) return null;
  const more = records.length > shownAtFirst && (
    <Button size="small" variant="ghost" onClick={() => setAll(!all)}>
      {all ? t('Show less') : t('Show all')}
    </Button>
  );
  return (
    <Group title={t('Handoff notes')} actions={more} flush>
      {records.slice(0, all ? undefined : shownAtFirst).map((record, index) => (
        <Fold
          key={records.length - index}
          title={record.number === undefined ? t('Notes') : t('Handoff {{n}}', { n: record.number })}
          detail={formatMoment(record.at)}
          aside={<Outcome record={record} />}
        >
          <CodeBlock>{record.text}</CodeBlock>
        </Fold>
      ))}
    </Group>
  );
}

export const HandoffNotes = ({ runId }: RunProps) => <NotesList records={useNotes(runId)} />;
