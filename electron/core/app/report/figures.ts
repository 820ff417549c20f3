import { formatDuration, formatUsd } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { Figures } from './types';

export interface LabelledFigure {
  label: Phrase;
  value: string;
}

/** The window and the command show exactly these, so they cannot disagree. */
export const mainFigures = (figures: Figures): LabelledFigure[] => [
  { label: phrase('Cost'), value: formatUsd(figures.costUsd) },
  { label: phrase('Files'), value: String(figures.files) },
  { label: phrase('Commits'), value: String(figures.commits) },
  { label: phrase('Milestones'), value: String(figures.milestones) },
  { label: phrase('Worked'), value: formatDuration(figures.workedMs) },
  { label: phrase('Lost waiting'), value: formatDuration(figures.waitedMs) },
];

/** Those that are not zero. */
export const furtherFigures = ({ missions, handoffs, decisions, refusals }: Figures): LabelledFigure[] =>
  [
    { label: phrase('Messages'), value: String(missions) },
    { label: phrase('Handoffs'), value: String(handoffs) },
    { label: phrase('Decisions'), value: String(decisions) },
    { label: phrase('Denied calls'), value: String(refusals) },
  ].filter(({ value }) => value !== '0');
