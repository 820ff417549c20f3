import { t } from '@core/view';
import { Moon } from 'lucide-react';
import { send } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { Button, IconButton } from '../../ui/button';
import { BandItem } from '../../ui/figures';
import { Tooltip } from '../../ui/tooltip';

/** Coming back leaves the next absence to be noticed by itself. */
export const setAway = (away: boolean): void => send('settings.set', { key: 'away', value: away ? 'on' : 'auto' });

const hint = (): string =>
  t('Away mode is on: approvals wait in the inbox and the agent goes on. Click when you are back.');

export function AwayToggle() {
  if (!useWorld('away')) return <IconButton icon={Moon} label={t('Turn away mode on')} onClick={() => setAway(true)} />;
  return (
    <Tooltip text={hint()}>
      <Button icon={Moon} onClick={() => setAway(false)}>
        {t('Away')}
      </Button>
    </Tooltip>
  );
}

export function AwayMark() {
  if (!useWorld('away')) return null;
  return (
    <BandItem label={t('Away mode')} hint={hint()} icon={Moon} tone="accent" onClick={() => setAway(false)}>
      {t('Away')}
    </BandItem>
  );
}
