import { type Mood, moodOfAll, type RunView, t } from '@core/view';
import { useEffect, useState } from 'react';
import { useWorld } from '../../state/mirror';
import { useReducedMotion } from '../../state/settings';

const labels: Record<Mood, () => string> = {
  'needs-you': () => t('Needs you'),
  dismayed: () => t('Something failed'),
  celebrating: () => t('A check passed'),
  carrying: () => t('Carrying the notes to a fresh context'),
  hot: () => t('The machine is under pressure'),
  watching: () => t('Watching a check'),
  typing: () => t('Editing'),
  reading: () => t('Reading'),
  thinking: () => t('Thinking'),
  tending: () => t('Keeping the cache warm'),
  asleep: () => t('Asleep until its wake-up'),
  idle: () => t('Idle'),
};

/** What the companion of these runs shows. It wakes only when a passing mood ends. */
export function useMood(runs: readonly RunView[]): { mood: Mood; label: string; still: boolean } {
  const underPressure = Boolean(useWorld('pressure')?.length);
  const reducedMotion = useReducedMotion();
  const [{ mood, until }, setFeeling] = useState(() => moodOfAll(runs, underPressure, Date.now()));

  useEffect(() => {
    let timer = setTimeout(function feel() {
      const next = moodOfAll(runs, underPressure, Date.now());
      if (next.mood !== mood || next.until !== until) setFeeling(next);
      else if (until) timer = setTimeout(feel, until - Date.now());
    });
    return () => clearTimeout(timer);
  }, [runs, underPressure, mood, until]);

  // Fanning itself beside idle runs would only add to the load.
  const resting = mood === 'hot' && runs.every(({ summary }) => summary.state !== 'working');
  return { mood, label: t('Companion: {{mood}}', { mood: labels[mood]() }), still: reducedMotion || resting };
}
