import { t } from '@core/view';
import { CircleCheck } from 'lucide-react';
import { send } from '../../state/call';
import { useRun, useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/feedback';
import { useEscape } from '../../ui/keys';
import { InboxCard } from './inbox-card';
import { OpenSession } from './open-session';
import styles from './inbox.module.css';

const close = () => send('window.close', {});

export function CardPage() {
  const card = useWorld('card');
  const entry = useRun(card?.runId, ({ id, project, summary, inbox }) => {
    const item = inbox.items.find((open) => open.id === card?.itemId);
    return item && { runId: id, project, name: summary.name, branch: summary.branch, item };
  });
  useEscape(close);
  return (
    <main className={styles.window}>
      {entry ? (
        <InboxCard
          key={`${entry.runId} ${entry.item.id}`}
          entry={entry}
          named
          corner={<OpenSession runId={entry.runId} />}
        />
      ) : (
        <EmptyState
          icon={CircleCheck}
          title={t('That question is no longer open.')}
          action={<Button onClick={close}>{t('Close')}</Button>}
        />
      )}
    </main>
  );
}
