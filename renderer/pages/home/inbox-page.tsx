import { t } from '@core/view';
import { Slot } from '../../shell/slot';
import { load } from '../../shell/slots';
import { useMirror } from '../../state/mirror';
import { goTo, runRoute } from '../../state/route';
import { Columns, Page } from '../../ui/layout';
import { Glance } from '../dashboard/glance';

const Welcome = load(() => import('./welcome'), 'Welcome');

const openRun = (runId: string) => goTo(runRoute(runId));

export function InboxPage() {
  const isNew = useMirror(({ world, runs }) => world.welcomed === false && Object.keys(runs).length === 0);
  if (isNew) return <Welcome />;
  return (
    <Page title={t('Inbox')} column="wide" actions={<Slot name="dashboardHeader" props={{}} />}>
      <Columns aside={<Slot name="dashboard" props={{}} />}>
        <Glance onOpen={openRun} />
      </Columns>
    </Page>
  );
}
