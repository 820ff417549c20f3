import { type Outcome, outcomeName, type RunState, type RunSummary, t, translate } from '@core/view';
import {
  ArrowRightLeft,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CirclePause,
  CircleStop,
  CircleX,
  EyeOff,
  Hand,
  type LucideIcon,
  Unplug,
} from 'lucide-react';
import { Badge } from './figures';
import type { Tone } from './tone';

interface Look {
  tone: Tone;
  icon: LucideIcon;
  name: () => string;
}

export const stateLooks: Record<RunState, Look> = {
  interrupted: { tone: 'warning', icon: Unplug, name: () => t('Interrupted') },
  exited: { tone: 'neutral', icon: CircleStop, name: () => t('Ended') },
  unsupervised: { tone: 'danger', icon: EyeOff, name: () => t('Unsupervised') },
  'needs-you': { tone: 'warning', icon: Hand, name: () => t('Needs you') },
  handoff: { tone: 'accent', icon: ArrowRightLeft, name: () => t('Handing off') },
  starting: { tone: 'neutral', icon: CircleDashed, name: () => t('Starting') },
  working: { tone: 'info', icon: CircleDot, name: () => t('Working') },
  paused: { tone: 'neutral', icon: CirclePause, name: () => t('Paused') },
  idle: { tone: 'neutral', icon: Circle, name: () => t('Ready') },
};

const outcomeLooks: Record<Outcome, Omit<Look, 'name'>> = {
  failing: { tone: 'danger', icon: CircleX },
  blocked: { tone: 'warning', icon: Hand },
  unchecked: { tone: 'neutral', icon: CircleHelp },
  done: { tone: 'success', icon: CircleCheck },
};

/** Only a pass that nothing makes doubtful is green. */
export const outcomeLook = (outcome: Outcome, flags: number): Look => ({
  ...(outcome === 'done' && flags > 0 ? { tone: 'warning', icon: CircleAlert } : outcomeLooks[outcome]),
  name: () => translate(outcomeName(outcome, flags)),
});

type Standing = Pick<RunSummary, 'state' | 'outcome' | 'flags'>;

/** An idle run goes by its outcome, and any other by its state. */
export const lookOf = ({ state, outcome, flags }: Standing): Look =>
  outcome && state === 'idle' ? outcomeLook(outcome, flags) : stateLooks[state];

const Chip = ({ name, tone, icon }: Look) => (
  <Badge tone={tone} icon={icon}>
    {name()}
  </Badge>
);

export const OutcomeChip = ({ outcome, flags }: { outcome: Outcome; flags: number }) => (
  <Chip {...outcomeLook(outcome, flags)} />
);

/** A run that has paused or ended shows its outcome as well. */
export function StateChip({ summary }: { summary: Standing }) {
  const { state, outcome, flags } = summary;
  return (
    <>
      {outcome && state !== 'idle' && <OutcomeChip outcome={outcome} flags={flags} />}
      <Chip {...lookOf(summary)} />
    </>
  );
}
