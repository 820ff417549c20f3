import { formatDuration, formatUsd, type PastRun, t } from '@core/view';
import { NotebookText, Play, SquareTerminal, Trash2 } from 'lucide-react';
import { ContextChart } from '../../features/context-chart/context-chart';
import { NotesList, useNotes } from '../../features/context-chart/handoff-notes';
import { chartKinds } from '../../features/context-chart/series';
import { PhoneAnswers } from '../../features/phone/phone-answers';
import { ReviewButton } from '../../features/review/review-button';
import { attempt, send } from '../../state/call';
import { useJournal } from '../../state/journal';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/confirm-dialog';
import { Badge, Stat, Stats } from '../../ui/figures';
import { FolderPath } from '../../ui/folder-path';
import { Group, Inline, Row } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';
import { RunPlace } from '../../ui/run-place';
import { OutcomeChip } from '../../ui/state-chip';

export function StateBadge({ run: { id, state } }: { run: PastRun }) {
  const { outcome, flags = 0 } = useRun(id, ({ summary }) => summary) ?? {};
  if (outcome && state !== 'interrupted') return <OutcomeChip outcome={outcome} flags={flags} />;
  if (state === 'ended') return null;
  return state === 'live' ? <Badge tone="info">{t('Live')}</Badge> : <Badge tone="warning">{t('Interrupted')}</Badge>;
}

export function RunDetail({ run, onDeleted }: { run: PastRun; onDeleted: () => void }) {
  const { id: runId, project, objective, state, createdAt, endedAt, costUsd, contexts } = run;
  const notes = useNotes(runId);
  const hasChart = useJournal(runId, chartKinds).filter(({ kind }) => kind === 'reading').length > 1;
  const isLive = state === 'live';
  return (
    <>
      <Group title={run.name} actions={<StateBadge run={run} />}>
        {objective && objective !== run.name && <p>{objective}</p>}
        <Inline>
          <FolderPath path={project} />
          <RunPlace host={run.host} branch={run.branch} />
        </Inline>
        <Stats>
          <Stat label={t('Run cost')} value={formatUsd(costUsd)} />
          <Stat label={t('Contexts')} value={contexts.length} />
          {!isLive && <Stat label={t('Lasted')} value={formatDuration(endedAt && endedAt - createdAt)} />}
        </Stats>
        <Inline gap={6}>
          <Button variant="primary" icon={isLive ? SquareTerminal : Play} onClick={() => send('run.reopen', { runId })}>
            {isLive ? t('Open the terminal') : t('Resume')}
          </Button>
          <ReviewButton runId={runId} />
          {!isLive && notes.length > 0 && (
            <Button icon={NotebookText} onClick={() => send('history.startFresh', { runId })}>
              {t('Start fresh from the notes')}
            </Button>
          )}
          {!isLive && (
            <ConfirmDialog
              danger
              title={t('Delete this run?')}
              description={t(
                "Its history, notes, queue and cost are removed from Sentinel for good. The project and Claude Code's transcripts stay.",
              )}
              confirmLabel={t('Delete')}
              onConfirm={() => void attempt('history.delete', { runId }).then(onDeleted)}
            >
              <Button variant="ghost" icon={Trash2}>
                {t('Delete')}
              </Button>
            </ConfirmDialog>
          )}
        </Inline>
      </Group>
      {hasChart && <ContextChart runId={runId} />}
      <NotesList records={notes} />
      <PhoneAnswers runId={runId} />
      {contexts.length > 0 && (
        <Group title={t('Contexts')} flush>
          {contexts.map(({ startedAt, model, costUsd: usd }, index) => (
            <Row
              key={index}
              title={t('Context {{n}}', { n: index + 1 })}
              detail={[formatMoment(startedAt), model].filter(Boolean).join(' · ')}
            >
              <span data-figure>{formatUsd(usd)}</span>
            </Row>
          ))}
        </Group>
      )}
    </>
  );
}
