import { headline } from '@core/app/report/headline';
import { reportAsMarkdown } from '@core/app/report/markdown';
import type { Need, Report } from '@core/app/report/types';
import { baseName, formatDuration, formatUsd } from '@core/format';
import { t, translate } from '@core/i18n';
import { Copy, Hand, MoonStar, Sunrise } from 'lucide-react';
import { useState } from 'react';
import { visibleText } from '../../features/inbox/visible-text';
import { send } from '../../state/call';
import { toast } from '../../state/toasts';
import { Button, IconButton } from '../../ui/button';
import { Segmented } from '../../ui/controls';
import { Banner, EmptyState } from '../../ui/feedback';
import { Stat, Stats } from '../../ui/figures';
import { Group, Muted, Page, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { RunSection } from './run-section';
import { Timeline } from './timeline';
import { useReport } from './use-report';
import styles from './report.module.css';

function Hero({ report }: { report: Report }) {
  const { totals, since, until } = report;
  const period = {
    from: formatTime(since, 'short'),
    to: formatTime(until, 'short'),
    length: formatDuration(until - since),
  };
  // Each check's latest result: a failure that was then fixed is no news in the morning.
  const checks = report.runs.flatMap((run) => run.checks);
  const passing = checks.filter(({ ok }) => ok).length;
  return (
    <section className={styles.hero}>
      <div className={styles.greeting}>
        <Sunrise size={28} strokeWidth={1.5} />
        <div>
          <h2>{translate(headline(report))}</h2>
          <Muted>
            {report.sinceLeaving ? t('You left {{from}}, {{length}} ago', period) : t('{{from}} to {{to}}', period)}
          </Muted>
        </div>
      </div>
      <Stats>
        <Stat label={t('Milestones')} value={totals.milestones} tone={totals.milestones > 0 ? 'success' : undefined} />
        <Stat
          label={t('Checks passing')}
          value={checks.length > 0 ? `${passing}/${checks.length}` : 0}
          tone={passing < checks.length ? 'danger' : undefined}
        />
        <Stat label={t('Commits')} value={totals.commits} />
        <Stat label={t('Files')} value={totals.files} />
        <Stat label={t('Cost')} value={formatUsd(totals.costUsd)} />
        <Stat label={t('Worked')} value={formatDuration(totals.workedMs)} />
        <Stat label={t('Lost waiting')} value={formatDuration(totals.waitedMs)} />
      </Stats>
    </section>
  );
}

function NeedRow({ need: { runId, project, itemId, title, detail } }: { need: Need }) {
  const open = () => (itemId ? send('card.show', { runId, itemId }) : send('window.show', { name: 'session', runId }));
  return (
    <Row
      icon={Hand}
      tone="warning"
      title={visibleText(translate(title))}
      detail={detail && visibleText(translate(detail))}
    >
      <Muted>{baseName(project)}</Muted>
      <Button size="small" onClick={open}>
        {itemId ? t('Answer') : t('Open')}
      </Button>
    </Row>
  );
}

async function copy(report: Report): Promise<void> {
  await navigator.clipboard.writeText(reportAsMarkdown(report));
  toast(t('Copied as Markdown'));
}

export function ReportPage() {
  const [range, setRange] = useState('latest');
  const { report, problem } = useReport(range === 'latest' ? undefined : range);
  const ranges = [
    { value: 'latest', label: t('Latest') },
    { value: '24h', label: t('24 hours') },
    { value: '7d', label: t('7 days') },
  ];
  const actions = (
    <>
      <Segmented label={t('Period')} value={range} options={ranges} onChange={setRange} />
      <IconButton
        icon={Copy}
        label={t('Copy as Markdown')}
        disabled={!report}
        onClick={() => report && void copy(report)}
      />
    </>
  );
  return (
    <Page title={t('Report')} actions={actions} column="narrow">
      {problem && <Banner tone="danger">{problem}</Banner>}
      {report && report.runs.length > 0 && <Hero report={report} />}
      {report && report.needs.length > 0 && (
        <Group title={t('Needs you')} flush>
          {report.needs.map((need) => (
            <NeedRow key={`${need.runId} ${need.itemId}`} need={need} />
          ))}
        </Group>
      )}
      {report?.runs.length === 0 && (
        <EmptyState icon={MoonStar} title={t('No run was at work')}>
          {t('Queue some work before you leave, and this page will say what came of it.')}
        </EmptyState>
      )}
      {report && report.runs.length > 0 && <Timeline runs={report.runs} />}
      {report?.runs.map((run) => (
        <RunSection key={run.id} run={run} />
      ))}
    </Page>
  );
}
