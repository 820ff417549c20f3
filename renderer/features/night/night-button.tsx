import { type Night, t } from '@core/view';
import { MoonStar } from 'lucide-react';
import { useWorld } from '../../state/mirror';
import { goTo, isHome } from '../../state/route';
import { Button, IconButton } from '../../ui/button';
import { formatTime } from '../../ui/moments';

export const showNight = (): void => goTo({ section: 'night' });

function labelOf(night?: Night | null): string {
  if (!night) return t('Start the night…');
  return night.until ? t('Night until {{time}}', { time: formatTime(night.until) }) : t('The night is on');
}

export function NightButton() {
  const night = useWorld('night');
  return (
    <Button icon={MoonStar} variant={night ? 'primary' : 'default'} onClick={showNight}>
      {labelOf(night)}
    </Button>
  );
}

/** For the tray's popover. Home has the button. */
export function NightIcon() {
  const night = useWorld('night');
  return isHome ? null : <IconButton icon={MoonStar} label={labelOf(night)} onClick={showNight} />;
}
