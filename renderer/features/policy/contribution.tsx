import { type Contribution, load, type RunProps } from '../../shell/slots';
import { useRunSettings } from '../../state/settings';

const QuestBlock = load(() => import('./quest'), 'QuestBlock');

const Quest = ({ runId }: RunProps) =>
  useRunSettings(runId)['answers.style'] === 'quest' && <QuestBlock runId={runId} />;

export const contribution: Contribution = {
  overview: [{ order: 12, Component: Quest }],
  behaviour: [{ order: 0, Component: load(() => import('./prompts'), 'Prompts') }],
};
