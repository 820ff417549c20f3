import {
  byOutcome,
  type Figures,
  headline,
  mainFigures,
  type Need,
  type Report,
  reportAsMarkdown,
  t,
  tally,
  translate,
} from '@core/view';
import { CheckCheck, Copy, Hand, MoonStar, Sunrise } from 'lucide-react';
import { useState } from 'react';
import { cardTitle } from '../../features/inbox/card-title';
import { visibleText } from '../../features/inbox/visible-text';
import { TasksGlance } from '../../features/tasks/tasks-glance';
import { attempt, send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { goTo, runRoute } from '../../state/route';
import { toast } from '../../state/toasts';
import { Button, IconButton } from '../../ui/button';
import { Segmented } from '../../ui/controls';
import { Banner, EmptyState } from '../../ui/feedback';
import { Stat, Stats } from '../../ui/figures';
import { Group, Muted, Page, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { Outcomes } from './outcomes';
import { RunSection } from './run-section';
import { Timeline } from './timeline';
import { titleOf } from './title';
import { useReport } from './use-report';
import styles from './report.module.css';

function Hero({ report, onReviewed }: { report: Report; onReviewed: () => void }) {
  const { since, until, isUnreviewed } = report;
  const period = { from: formatTime(since, 'short'), to: formatTime(until, 'short') };
  async function markReviewed(): Promise<void> {
    if (await attempt('report.markReviewed', { until })) onReviewed();
  }
  return (
    <section className={styles.hero}>
      <div className={styles.greeting}>
        <Sunrise size={28} strokeWidth={1.5} />
        <div>
          <h2>{translate(headline(report))}</h2>
          <p>{translate(tally(report))}</p>
          <Muted>{t('{{from}} to {{to}}', period)}</Muted>
        </div>
        {isUnreviewed && (
          <Button icon={CheckCheck} onClick={() => void markReviewed()}>
            {t('Mark as reviewed')}
          </Button>
        )}
      </div>
    </section>
  );
}

function NeedRow({ need }: { need: Need }) {
  const { runId, itemId, title, detail } = need;
  const open = () => (itemId ? send('card.show', { runId, itemId }) : goTo(runRoute(runId)));
  const item = useRun(runId, ({ inbox }) => inbox.items.find(({ id }) => id === itemId));
  const card = item && cardTitle(item);
  const reason = card?.isCommand ? title : detail;
  return (
    <Row
      icon={Hand}
      tone="warning"
      title={card?.isCommand ? <code>{card.text}</code> : visibleText(translate(title))}
      detail={[titleOf(need), ...(reason ? [visibleText(translate(reason))] : [])].join(' – ')}
    >
      <Button size="small" onClick={open}>
        {itemId ? t('Answer') : t('Open')}
      </Button>
    </Row>
  );
}

function Totals({ figures }: { figures: Figures }) {
  return (
    <Group title={t('All runs')}>
      <Stats>
        {mainFigures(figures).map(({ label, value }) => (
          <Stat key={label.text} label={translate(label)} value={value} />
        ))}
      </Stats>
    </Group>
  );
}

async function copy(report: Report): Promise<void> {
  await navigator.clipboard.writeText(reportAsMarkdown(report));
  toast(t('Copied as Markdown'));
}

export function ReportPage() {
  const [range, setRange] = useState('latest');
  const { report, problem, reload } = useReport(range === 'latest' ? undefined : range);
  const runs = byOutcome(report?.runs.filter(({ taskId }) => !taskId) ?? []);
  const ranges = [
    { value: 'latest', label: t('Not reviewed') },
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
      {!report && !problem && <Muted>{t('Reading the history…')}</Muted>}
      {report && report.runs.length > 0 && <Hero report={report} onReviewed={reload} />}
      {runs.length > 0 && <Outcomes runs={runs} />}
      <TasksGlance />
      {report && report.needs.length > 0 && (
        <Group title={t('Needs you')} flush>
          {report.needs.map((need) => (
            <NeedRow key={`${need.runId} ${need.itemId}`} need={need} />
          ))}
        </Group>
      )}
      {report?.runs.length === 0 && (
        <EmptyState icon={MoonStar} title={report.isUnreviewed ? t('Nothing new to review') : t('No run was at work')}>
          {t('Queue some work before you leave, and this page will say what came of it.')}
        </EmptyState>
      )}
      {report && report.runs.length > 0 && <Totals figures={report.totals} />}
      {runs.length > 0 && <Timeline runs={runs} />}
      {runs.map((run) => (
        <RunSection key={run.id} run={run} />
      ))}
    </Page>
  );
}
