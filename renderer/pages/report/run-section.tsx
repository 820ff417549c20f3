import { furtherFigures, mainFigures, reviewRoute, type Route, type RunReport, t, translate } from '@core/view';
import { Check, FilePen, Flag, GitCommitHorizontal, type LucideIcon, ShieldX, X } from 'lucide-react';
import { useState } from 'react';
import { OpenSession } from '../../features/inbox/open-session';
import { visibleText } from '../../features/inbox/visible-text';
import { useRun } from '../../state/mirror';
import { goTo } from '../../state/route';
import { Button } from '../../ui/button';
import { Muted } from '../../ui/layout';
import { RunPlace } from '../../ui/run-place';
import { StateChip } from '../../ui/state-chip';
import type { Tone } from '../../ui/tone';
import { standingOf, titleOf } from './title';
import styles from './report.module.css';

interface Item {
  icon: LucideIcon;
  tone?: Tone;
  text: string;
  note?: string;
  route?: Route;
}

function Line({ item: { icon: Icon, tone = 'neutral', text, note, route }, mono }: { item: Item; mono?: boolean }) {
  const words = mono ? <code>{visibleText(text)}</code> : visibleText(text);
  return (
    <li>
      <Icon size={13} data-tone={tone} />
      <span>
        {route ? (
          <button type="button" className={styles.link} onClick={() => goTo(route)}>
            {words}
          </button>
        ) : (
          words
        )}
        {note && <Muted> · {note}</Muted>}
      </span>
    </li>
  );
}

const shownAtFirst = 5;

function List({ title, items, mono }: { title: string; items: Item[]; mono?: boolean }) {
  const [isWhole, setWhole] = useState(false);
  if (items.length === 0) return null;
  return (
    <div className={styles.list}>
      <h3>{title}</h3>
      <ul>
        {items.slice(0, isWhole ? undefined : shownAtFirst).map((item, index) => (
          <Line key={index} item={item} mono={mono} />
        ))}
      </ul>
      {!isWhole && items.length > shownAtFirst && (
        <Button size="small" variant="ghost" onClick={() => setWhole(true)}>
          {t('Show all {{n}}', { n: items.length })}
        </Button>
      )}
    </div>
  );
}

export function RunSection({ run }: { run: RunReport }) {
  const isOpen = useRun(run.id, () => true);
  const facts = [...mainFigures(run.figures), ...furtherFigures(run.figures)];
  return (
    <section className={styles.run} aria-label={titleOf(run)}>
      <header>
        <h2 title={run.objective}>{run.name}</h2>
        <div>
          <RunPlace project={run.project} branch={run.branch ?? undefined} />
        </div>
        <StateChip summary={standingOf(run)} />
        {isOpen && <OpenSession runId={run.id} />}
      </header>
      <div className={styles.lists}>
        <List title={t('Milestones done')} items={run.milestones.map((text) => ({ icon: Flag, text }))} />
        <List
          title={t('Commits')}
          items={run.commits.map(({ hash, subject }) => ({
            icon: GitCommitHorizontal,
            text: subject,
            note: hash,
            route: reviewRoute(run.id, { commit: hash }),
          }))}
        />
        <List
          mono
          title={t('Checks that the agent ran')}
          items={run.checks.map(({ command: text, ok }) =>
            ok
              ? { icon: Check, text, note: t('passed') }
              : { icon: X, tone: 'danger', text, note: t('failed'), route: reviewRoute(run.id) },
          )}
        />
        <List
          mono
          title={t('Files')}
          items={run.files.map((path) => ({ icon: FilePen, text: path, route: reviewRoute(run.id, { path }) }))}
        />
        <List
          mono
          title={t('Denied calls')}
          items={run.refusals.map(({ summary, reason }) => ({
            icon: ShieldX,
            tone: 'danger',
            text: summary,
            note: reason && translate(reason),
          }))}
        />
      </div>
      <dl>
        {facts.map(({ label, value }) => (
          <div key={label.text}>
            <dt>{translate(label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
