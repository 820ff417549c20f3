import { t } from '@core/view';
import { House, Plus } from 'lucide-react';
import { show } from '../../shell/app-actions';
import { DemoMark } from '../../shell/demo-mark';
import { Slot } from '../../shell/slot';
import { showTerminal } from '../../state/route';
import { Button } from '../../ui/button';
import { Page } from '../../ui/layout';
import { Glance } from './glance';
import styles from './dashboard.module.css';

/** The tray's popover. */
export function DashboardPage() {
  const actions = (
    <>
      <Slot name="dashboardHeader" props={{}} />
      <Button variant="primary" icon={Plus} onClick={show('new-session')}>
        {t('New run')}
      </Button>
    </>
  );
  const footer = (
    <div className={styles.links}>
      <Button size="small" variant="ghost" icon={House} onClick={show('home')}>
        {t('Open Home')}
      </Button>
      <DemoMark />
    </div>
  );
  return (
    <Page title="Sentinel" actions={actions} footer={footer}>
      <Glance onOpen={showTerminal} />
      <Slot name="dashboard" props={{}} />
    </Page>
  );
}
