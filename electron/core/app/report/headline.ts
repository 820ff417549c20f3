import { formatUsd } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { Report } from './types';

export function headline({ needs }: Report): Phrase {
  if (needs.length === 0) return phrase('Nothing needs you');
  return needs.length === 1 ? phrase('One thing needs you') : phrase('{{n}} things need you', { n: needs.length });
}

export const gist = ({ totals: { milestones, commits, costUsd } }: Report): Phrase =>
  phrase('Milestones done: {{milestones}}. Commits: {{commits}}. Cost: {{cost}}.', {
    milestones,
    commits,
    cost: formatUsd(costUsd),
  });
