import { type RunView, t } from '@core/view';
import { ArrowRightLeft, Ban, Clock, Pause, Play } from 'lucide-react';
import type { PaletteAction } from '../../shell/slots';
import { send } from '../../state/call';

export const postponements = (runId: string): PaletteAction[] => [
  { label: t('Later'), icon: Clock, run: () => send('handoff.later', { runId }) },
  { label: t('Call off'), icon: Ban, run: () => send('handoff.callOff', { runId }) },
];

export function handoffActions({ id: runId, autopilot, renewal, process }: RunView): PaletteAction[] {
  if (process.phase !== 'running') return [];
  const standing = autopilot.paused || autopilot.calledOff === true;
  return [
    { label: t('Hand off now'), icon: ArrowRightLeft, run: () => send('handoff.now', { runId }) },
    ...(renewal.current ? postponements(runId) : []),
    {
      label: standing ? t('Resume Autopilot') : t('Pause Autopilot'),
      icon: standing ? Play : Pause,
      run: () => send('autopilot.pause', { runId, paused: !standing }),
    },
  ];
}
