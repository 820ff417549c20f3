import { isListedAsRun, type Route, type RunView, t } from '@core/view';
import { Plus, Search } from 'lucide-react';
import { memo, type Ref } from 'react';
import { show } from '../../shell/app-actions';
import { homeLinks } from '../../shell/contributions';
import { DemoMark } from '../../shell/demo-mark';
import { Isolated, Slot } from '../../shell/slot';
import { send } from '../../state/call';
import { raiseIntent } from '../../state/intents';
import { useMirror, useRuns } from '../../state/mirror';
import { runRoute, showTerminal } from '../../state/route';
import { Button, IconButton } from '../../ui/button';
import { formatKeys, paletteKeys } from '../../ui/keys';
import { RunPlace } from '../../ui/run-place';
import { lookOf } from '../../ui/state-chip';
import { stepOnArrows } from './keys';
import { byProject, hrefOf, projectLabel } from './places';
import styles from './sidebar.module.css';

/** Links from this order on go below the runs. */
const belowRuns = 50;

export const Count = ({ n }: { n: number }) =>
  n > 0 && (
    <span className={styles.count} data-tone="warning" title={t('Waiting for you')}>
      {n}
    </span>
  );

export function WaitingCount() {
  const n = useMirror(({ runs }) => Object.values(runs).reduce((sum, { summary }) => sum + summary.waiting, 0));
  return <Count n={n} />;
}

function SectionLinks({ links, current }: { links: typeof homeLinks; current: string }) {
  return links.map((link) => (
    <a
      key={link.section}
      className={styles.link}
      href={hrefOf({ section: link.section })}
      aria-current={link.section === current && 'page'}
    >
      <link.icon size={15} />
      <span>{link.label()}</span>
      <kbd aria-hidden>{formatKeys(`CommandOrControl+${homeLinks.indexOf(link) + 1}`)}</kbd>
      <Isolated>{link.Count && <link.Count />}</Isolated>
    </a>
  ));
}

const RunLink = memo(function RunLink({ run: { id, summary }, isCurrent }: { run: RunView; isCurrent: boolean }) {
  const { icon: Icon, tone, name: stateName } = lookOf(summary);
  return (
    <a
      className={styles.run}
      href={hrefOf(runRoute(id))}
      title={summary.name}
      aria-current={isCurrent && 'page'}
      onDoubleClick={() => showTerminal(id)}
    >
      <Icon size={14} data-tone={tone} />
      <span>{summary.name}</span>
      <Count n={summary.waiting} />
      <small>
        <span>{stateName()}</span>
        <RunPlace branch={summary.branch} />
      </small>
    </a>
  );
});

function Projects({ runId }: { runId?: string }) {
  const projects = byProject(useRuns().filter(isListedAsRun));
  const folders = projects.map(([folder]) => folder);
  return projects.map(([folder, runs]) => {
    const project = projectLabel(folder, folders);
    return (
      <section key={folder} className={styles.project} aria-label={project}>
        <div>
          <h2 title={folder}>{project}</h2>
          <IconButton
            size="small"
            icon={Plus}
            label={t('New run in {{project}}', { project })}
            onClick={() => send('window.show', { name: 'new-session', intent: folder })}
          />
        </div>
        {runs.map((run) => (
          <RunLink key={run.id} run={run} isCurrent={run.id === runId} />
        ))}
      </section>
    );
  });
}

export function Sidebar({ route, ref }: { route: Route; ref: Ref<HTMLElement> }) {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the keys come from its links
    <nav ref={ref} className={styles.sidebar} aria-label={t('Home')} onKeyDown={stepOnArrows}>
      <div className={styles.top}>
        <Button icon={Plus} onClick={show('new-session')}>
          {t('New run')}
        </Button>
        <IconButton
          icon={Search}
          label={t('Commands ({{keys}})', { keys: formatKeys(paletteKeys) })}
          onClick={() => raiseIntent('palette')}
        />
      </div>
      <SectionLinks links={homeLinks.filter(({ order }) => order < belowRuns)} current={route.section} />
      <div className={styles.projects}>
        <Projects runId={route.section === 'run' ? route.runId : undefined} />
      </div>
      <Slot name="sidebar" props={{}} />
      <SectionLinks links={homeLinks.filter(({ order }) => order >= belowRuns)} current={route.section} />
      <DemoMark />
    </nav>
  );
}
