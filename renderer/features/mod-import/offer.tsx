import { t } from '@core/view';
import { call, send } from '../../state/call';
import { Button } from '../../ui/button';
import { Banner } from '../../ui/feedback';
import { announceImport, showRefusal } from '../profiles/actions';

export function Offer() {
  const actions = (
    <>
      <Button size="small" onClick={() => void call('mod.acceptImport', {}).then(announceImport, showRefusal)}>
        {t('Import its settings')}
      </Button>
      <Button size="small" variant="ghost" onClick={() => send('mod.declineImport', {})}>
        {t('No thanks')}
      </Button>
    </>
  );
  return (
    <Banner actions={actions}>
      {t('Sentinel found your settings for the Project Sentinel mod. Importing them leaves the mod as it is.')}
    </Banner>
  );
}
