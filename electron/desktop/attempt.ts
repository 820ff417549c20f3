import { t, translate } from '@core/i18n';
import { Refusal } from '@core/phrase';
import type { Host } from '../host/host';
import type { Notifier } from './notifications/notifier';

/** Does what the user asked of a menu, hotkey or notification, none of which has a place to show a failure. */
export type Attempt = (action: () => unknown) => void;

export const attempter =
  (host: Host, notifier: Notifier): Attempt =>
  async (action) => {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) host.log.error('A menu, hotkey or notification action failed', error);
      const body = error instanceof Refusal ? translate(error.reason) : t('That did not work. The log says why.');
      notifier.show('failure', { title: 'Sentinel', body }, {});
    }
  };
