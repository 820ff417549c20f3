import { type CascadeStep, cascadeSteps, stepInChain, t, threshold } from '@core/view';
import { CornerLeftUp } from 'lucide-react';
import { use, useState } from 'react';
import { SettingsScope } from '../../pages/settings/settings-group';
import type { RunProps } from '../../shell/slots';
import { call, reasonOf } from '../../state/call';
import { useRun } from '../../state/mirror';
import { useRunSettings, useSettingsLayers } from '../../state/settings';
import { Badge } from '../../ui/figures';
import { Group } from '../../ui/layout';
import { DraftField } from './draft-field';
import { StepRow } from './step-row';
import styles from './chain.module.css';

/** The chain that this run follows, with where it stands. An edit goes to the layer that the chain comes from. */
export function ChainBlock({ runId }: RunProps) {
  const run = useRun(runId, (view) => view);
  const settings = useRunSettings(runId);
  const layers = useSettingsLayers();
  const scope = use(SettingsScope);
  const [refusal, setRefusal] = useState<string>();
  if (!run) return null;

  const { 'cascade.enabled': enabled, 'cascade.steps': steps } = settings;
  const project = layers.projects[run.project]?.['cascade.steps'] ? run.project : scope.project;
  const current = enabled ? stepInChain(run, steps) : undefined;

  async function save(value: (CascadeStep | string)[]): Promise<boolean> {
    const text = value.map((step) => (typeof step === 'string' ? step : cascadeSteps.format([step]))).join('\n');
    try {
      await call('settings.set', { key: 'cascade.steps', value: text, project });
      setRefusal(undefined);
      return true;
    } catch (error) {
      setRefusal(reasonOf(error));
      return false;
    }
  }

  return (
    <Group title={t('Model chain')} actions={!enabled && <Badge>{t('Off')}</Badge>}>
      <ol className={styles.chain}>
        {steps.map((step, index) => (
          <StepRow
            // oxlint-disable-next-line react/no-array-index-key -- a model can be in the chain twice
            key={index}
            step={step}
            number={index + 1}
            count={steps.length}
            usual={threshold.format(settings['cascade.threshold'])}
            summary={index === current ? run.summary : undefined}
            skipped={run.cascade.skipped[step.model]}
            unguarded={step.agent === 'gemini' ? run.cascade.unguarded : undefined}
            onEdit={(text) => save([...steps.slice(0, index), text, ...steps.slice(index + 1)])}
            onMove={(by) => void save(steps.toSpliced(index, 1).toSpliced(index + by, 0, step))}
            onRemove={() => void save(steps.toSpliced(index, 1))}
          />
        ))}
      </ol>
      <DraftField
        label={t('Add a step')}
        placeholder={t('Add a model by its name')}
        value=""
        onCommit={(text) => save([...steps, text])}
      />
      {refusal && (
        <p className={styles.refusal} role="alert">
          {refusal}
        </p>
      )}
      <p className={styles.note}>
        <CornerLeftUp size={13} />
        {enabled && current === undefined
          ? t("This run's model is no step. Its next handoff leads to the top.")
          : t('After the last step, a handoff leads back to the top.')}
      </p>
    </Group>
  );
}
