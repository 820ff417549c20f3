import { type FlagKind, type Lane, laneOf, t, type TaskView } from '@core/view';
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleSlash,
  CircleX,
  GitMerge,
  GitMergeConflict,
  Hand,
  Lightbulb,
  type LucideIcon,
  Moon,
} from 'lucide-react';
import type { Tone } from '../../ui/tone';

interface Look {
  icon: LucideIcon;
  tone: Tone;
  name: () => string;
}

export const laneLooks: Record<Lane, Look> = {
  ready: { icon: GitMerge, tone: 'accent', name: () => t('Ready to merge') },
  stuck: { icon: Hand, tone: 'warning', name: () => t('Needs you') },
  proposed: { icon: Lightbulb, tone: 'accent', name: () => t('Proposed') },
  active: { icon: CircleDot, tone: 'info', name: () => t('At work') },
  queued: { icon: CircleDashed, tone: 'neutral', name: () => t('Queued') },
  merged: { icon: GitMerge, tone: 'neutral', name: () => t('Merged') },
  discarded: { icon: CircleSlash, tone: 'neutral', name: () => t('Discarded') },
};

const flagNames: Record<FlagKind | 'unchecked', () => string> = {
  unchecked: () => t('Unchecked'),
  'test-deleted': () => t('Test deleted'),
  'test-skipped': () => t('Test skipped'),
  'test-weakened': () => t('Test weakened'),
  'no-tests': () => t('No test ran'),
  'check-changed': () => t('Check changed'),
};

export const flagName = (flag: string): string => flagNames[flag as FlagKind]?.() ?? flag;

/** Only a pass that nothing makes doubtful is green. */
export function lookOfTask(task: TaskView): Look {
  const { state, flags, obstacle, wait } = task;
  const lane = laneOf(task);
  const look = laneLooks[lane];
  if (lane === 'ready') {
    if (flags.includes('unchecked')) return { ...look, icon: CircleHelp, tone: 'neutral' };
    return flags.length > 0
      ? { ...look, icon: CircleAlert, tone: 'warning' }
      : { ...look, icon: CircleCheck, tone: 'success' };
  }
  if (lane === 'stuck') {
    if (obstacle) return { icon: GitMergeConflict, tone: 'warning', name: () => t('Not merged') };
    if (state === 'failing') return { icon: CircleX, tone: 'danger', name: () => t('Failing') };
    return { ...look, name: () => t('Blocked') };
  }
  if (lane === 'active') return { ...look, name: () => (state === 'checking' ? t('Checking') : t('Working')) };
  return wait === 'tonight' ? { ...look, icon: Moon } : look;
}
