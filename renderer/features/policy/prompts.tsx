import { activePolicies, policiesChanged, systemPrompt, t } from '@core/view';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { Fold } from '../../ui/fold';
import { CodeBlock, Group, Muted, Stack } from '../../ui/layout';
import { handoffTexts, otherTexts, policyTexts, type Texts } from './texts';

function Captioned({ texts }: { texts: Texts }) {
  return texts.map(([caption, text]) => (
    <Stack key={caption} gap={4}>
      <Muted>{caption}</Muted>
      <CodeBlock>{text}</CodeBlock>
    </Stack>
  ));
}

export function Prompts({ runId }: RunProps) {
  const settings = useRunSettings(runId);
  const run = useRun(runId, ({ process, project, instructions, policy }) => ({
    root: process.root ?? project,
    instructions,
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
      <Fold title={t('Policies and answer styles')} detail={t('Read one before you turn it on')}>
        <Captioned texts={policyTexts()} />
      </Fold>
      <Fold title={t('Handoff messages')} detail={t('Dots stand for what is filled in')}>
        <Captioned texts={handoffTexts(path, run.instructions)} />
      </Fold>
      <Fold title={t('Other messages')} detail={t('Dots stand for what is filled in')}>
        <Captioned texts={otherTexts()} />
      </Fold>
    </Group>
  );
}
