import { t } from '@core/i18n';
import { activePolicies, systemPrompt } from '@core/policy/system-prompt';
import { continueFromNotes, refreshNotes, remindOfNotes, requestNotes } from '@core/prompts/handoff';
import { policiesChanged } from '@core/prompts/policy';
import { Fold } from '../activity/fold';
import type { RunProps } from '../app/slots';
import { useRun } from '../state/mirror';
import { useRunSettings } from '../state/settings';
import { CodeBlock, Group, Muted } from '../ui/layout';

export function Prompts({ runId }: RunProps) {
  const settings = useRunSettings(runId);
  const run = useRun(runId, ({ process, project, turn, policy }) => ({
    root: process.root ?? project,
    objective: turn.objective,
    noteWaits: policy.pending !== undefined,
  }));
  if (!run) return null;
  const path = `${run.root}/${settings['autopilot.notesFile']}`;
  return (
    <Group title={t('What Sentinel tells the agent')} flush>
      <Fold title={t('System prompt')} detail={t("Added to the agent's own, at each launch")}>
        <CodeBlock>{systemPrompt(settings)}</CodeBlock>
      </Fold>
      <Fold
        title={t('Note on a change of policy')}
        detail={
          run.noteWaits
            ? t('Goes out with the next prompt or tool result')
            : t('Sent once, so that the cache stays warm')
        }
      >
        <CodeBlock>{policiesChanged(activePolicies(settings))}</CodeBlock>
      </Fold>
      <Fold title={t('Request for notes')} detail={t('When a handoff begins')}>
        <CodeBlock>{requestNotes(path)}</CodeBlock>
        <Muted>{t('If no notes were written:')}</Muted>
        <CodeBlock>{remindOfNotes(path)}</CodeBlock>
        <Muted>{t('If work went on after them:')}</Muted>
        <CodeBlock>{refreshNotes(path)}</CodeBlock>
      </Fold>
      <Fold title={t('First prompt of a fresh context')} detail={t('With the notes in place of the dots')}>
        <CodeBlock>{continueFromNotes({ objective: run.objective, path, notes: '…', stillRunning: [] })}</CodeBlock>
      </Fold>
    </Group>
  );
}
