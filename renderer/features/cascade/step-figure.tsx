import { stepInChain, t, translate } from '@core/view';
import { Layers, ShieldOff } from 'lucide-react';
import type { BandProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { BandItem } from '../../ui/figures';

const openChain = () => raiseIntent('panel:behaviour');

export function StepFigure({ runId, compact }: BandProps) {
  const { 'cascade.enabled': enabled, 'cascade.steps': steps } = useRunSettings(runId);
  const step = useRun(runId, (run) => stepInChain(run, steps));
  const unguarded = useRun(runId, ({ process, cascade }) => process.target.agent === 'gemini' && cascade.unguarded);
  if (unguarded) {
    return (
      <BandItem label={t('Guardrails')} hint={translate(unguarded)} icon={ShieldOff} tone="warning" onClick={openChain}>
        {t('Unguarded')}
      </BandItem>
    );
  }
  if (!enabled || compact || step === undefined) return null;
  return (
    <BandItem label={t('Cascade step')} icon={Layers} onClick={openChain}>
      {step + 1}/{steps.length}
    </BandItem>
  );
}
