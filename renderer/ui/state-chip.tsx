import type { RunState } from '@core/engine/types';
import { t } from '@core/i18n';
import {
  ArrowRightLeft,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleStop,
  EyeOff,
  Hand,
  type LucideIcon,
  Unplug,
} from 'lucide-react';
import { Badge } from './figures';
import type { Tone } from './tone';

export const stateLooks: Record<RunState, { tone: Tone; icon: LucideIcon; name: () => string }> = {
  interrupted: { tone: 'warning', icon: Unplug, name: () => t('Interrupted') },
  exited: { tone: 'neutral', icon: CircleStop, name: () => t('Ended') },
  unsupervised: { tone: 'danger', icon: EyeOff, name: () => t('Unsupervised') },
  'needs-you': { tone: 'warning', icon: Hand, name: () => t('Needs you') },
  handoff: { tone: 'accent', icon: ArrowRightLeft, name: () => t('Handing off') },
  starting: { tone: 'neutral', icon: CircleDashed, name: () => t('Starting') },
  working: { tone: 'info', icon: CircleDot, name: () => t('Working') },
  paused: { tone: 'neutral', icon: CirclePause, name: () => t('Paused') },
  idle: { tone: 'success', icon: CircleCheck, name: () => t('Ready') },
};

export function StateChip({ state }: { state: RunState }) {
  const { name, tone, icon } = stateLooks[state];
  return (
    <Badge tone={tone} icon={icon}>
      {name()}
    </Badge>
  );
}
