import { reviewRoute, t } from '@core/view';
import type { CardProps } from '../../shell/slots';
import { goTo } from '../../state/route';
import { useAnswer } from '../../state/use-answer';
import { Muted } from '../../ui/layout';
import { visibleText } from '../inbox/visible-text';
import styles from './outgoing.module.css';

function Pushes({ runId, itemId }: { runId: string; itemId: string }) {
  const pushes = useAnswer('review.outgoing', { runId, itemId });
  return pushes?.map(({ branch, target, commits, count, behind, mayGrow }) => (
    <section key={`${branch} ${target}`} className={styles.push} aria-label={t('Commits')}>
      <Muted>{t('Commits on {{branch}} that {{target}} lacks: {{n}}', { branch, target, n: count })}</Muted>
      {commits.map(({ hash, subject }) => (
        <button key={hash} type="button" onClick={() => goTo(reviewRoute(runId, { commit: hash }))}>
          <code>{hash}</code>
          <span>{visibleText(subject)}</span>
        </button>
      ))}
      {behind > 0 && (
        <p>{t('Commits on {{branch}} that {{target}} lacks: {{n}}', { branch: target, target: branch, n: behind })}</p>
      )}
      {mayGrow && <p>{t('The command does other work first, which may change what is pushed.')}</p>}
    </section>
  ));
}

export function OutgoingCommits({ runId, item }: CardProps) {
  const mayPush = item.kind === 'approval' && item.quote?.text.includes('push');
  return mayPush && <Pushes key={item.id} runId={runId} itemId={item.id} />;
}
