import { excerpt, formatPercent, formatTokens, formatUsd, t } from '@core/view';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Stat, Stats } from '../../ui/figures';
import { FolderPath } from '../../ui/folder-path';
import { CodeBlock, Group, Inline } from '../../ui/layout';
import { ContextMeter } from '../session/figures';

const objectiveExcerpt = 240;

export function Objective({ runId }: RunProps) {
  const run = useRun(runId, ({ turn, process, project }) => ({
    objective: turn.objective ?? '',
    folder: process.root ?? project,
  }));
  const [whole, setWhole] = useState(false);
  if (!run) return null;
  const { objective, folder } = run;
  return (
    <Group title={t('Objective')}>
      {whole ? (
        <CodeBlock>{objective}</CodeBlock>
      ) : (
        <p>{excerpt(objective, objectiveExcerpt) || t('Your first prompt becomes the objective.')}</p>
      )}
      <Inline spread>
        <FolderPath path={folder} />
        <span>
          {objective.length > objectiveExcerpt && (
            <Button size="small" variant="ghost" onClick={() => setWhole(!whole)}>
              {whole ? t('Show less') : t('Show all')}
            </Button>
          )}
        </span>
      </Inline>
    </Group>
  );
}

export function Usage({ runId }: RunProps) {
  const run = useRun(runId, ({ summary, usage }) => ({
    ...summary,
    tokens: usage.tokens,
    window: usage.window,
    contextCost: usage.contexts.at(-1)?.costUsd,
  }));
  if (!run) return null;
  return (
    <Group title={t('Context and cost')}>
      <Stats>
        <Stat
          label={t('Context')}
          value={formatPercent(run.contextPercent)}
          hint={t('{{used}} of {{all}}', { used: formatTokens(run.tokens), all: formatTokens(run.window) })}
        />
        <Stat
          label={t('Run cost')}
          value={formatUsd(run.costUsd)}
          hint={t('{{cost}} this context', { cost: formatUsd(run.contextCost) })}
        />
        <Stat
          label={t('Handoffs')}
          value={run.handoffs}
          hint={
            run.handoffPercent !== undefined && t('next at {{percent}}', { percent: formatPercent(run.handoffPercent) })
          }
        />
      </Stats>
      <ContextMeter summary={run} />
    </Group>
  );
}
