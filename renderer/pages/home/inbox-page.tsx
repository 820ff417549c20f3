import { t } from '@core/i18n';
import { Slot } from '../../shell/slot';
import { goTo, runRoute } from '../../state/route';
import { Columns, Page } from '../../ui/layout';
import { Glance } from '../dashboard/glance';

const openRun = (runId: string) => goTo(runRoute(runId));

export function InboxPage() {
  return (
    <Page title={t('Inbox')} column="wide" actions={<Slot name="dashboardHeader" props={{}} />}>
      <Columns aside={<Slot name="dashboard" props={{}} />}>
        <Glance onOpen={openRun} />
      </Columns>
    </Page>
  );
}
