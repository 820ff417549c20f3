import type { ClassifiedCall } from '../../run/agent/events';

export type CallMood = 'watching' | 'typing' | 'reading';

export function moodOfCall({ action, classification }: ClassifiedCall): CallMood | undefined {
  if (classification.work.check ?? classification.work.heavy) return 'watching';
  if (action.kind === 'edit') return 'typing';
  return action.kind === 'read' || action.kind === 'search' || action.kind === 'web' ? 'reading' : undefined;
}
