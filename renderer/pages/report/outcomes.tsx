import { reviewRoute, type RunReport, t, translate } from '@core/view';
import { Fragment } from 'react';
import { visibleText } from '../../features/inbox/visible-text';
import { FlagRows } from '../../features/outcome/flag-rows';
import { useRun } from '../../state/mirror';
import { goTo } from '../../state/route';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';
import { StateChip } from '../../ui/state-chip';
import { standingOf, titleOf } from './title';
import styles from './report.module.css';

function OutcomeRow({ run }: { run: RunReport }) {
  const isOpen = useRun(run.id, () => true);
  return (
    <Row title={titleOf(run)} detail={visibleText(translate(run.reason))}>
      <StateChip summary={standingOf(run)} />
      <Button size="small" onClick={() => goTo(isOpen ? reviewRoute(run.id) : { section: 'history', runId: run.id })}>
        {isOpen ? t('Review') : t('History')}
      </Button>
    </Row>
  );
}

export function Outcomes({ runs }: { runs: RunReport[] }) {
  return (
    <Group title={t('Outcomes')} flush>
      {runs.map((run) => (
        <Fragment key={run.id}>
          <OutcomeRow run={run} />
          {run.flags.length > 0 && (
            <div className={styles.flags}>
              <FlagRows runId={run.id} flags={run.flags} />
            </div>
          )}
        </Fragment>
      ))}
    </Group>
  );
}
