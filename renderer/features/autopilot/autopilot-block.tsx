import { formatPercent, type RunView, t, translate } from '@core/view';
import { ContextMeter } from '../../pages/session/figures';
import { ActionButtons } from '../../shell/action-buttons';
import type { RunProps } from '../../shell/slots';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { Group, Inline } from '../../ui/layout';
import { handoffActions } from './actions';

function outlook({ autopilot, renewal, standby, summary }: RunView, enabled: boolean): string {
  if (renewal.current) return translate(summary.activity);
  if (standby.mod) return t('Standing by. The {{mod}} mod does this work here.', { mod: standby.mod });
  if (autopilot.paused) return t('Paused. This run will not hand off by itself.');
  if (autopilot.calledOff) return t('Called off for this context.');
  if (!enabled && !renewal.imposedThreshold) return t('Off. Turn it on below, or hand off yourself.');
  if (summary.contextPercent === undefined || summary.handoffPercent === undefined)
    return t('On. Waiting for the first response.');
  return t('The context is {{used}} full. The handoff starts at {{percent}}.', {
    used: formatPercent(summary.contextPercent),
    percent: formatPercent(summary.handoffPercent),
  });
}

export function AutopilotBlock({ runId }: RunProps) {
  const run = useRun(runId, (view) => view);
  const enabled = useRunSettings(runId)['autopilot.enabled'];
  if (!run) return null;
  const actions = handoffActions(run);
  return (
    <Group title={t('Autopilot')}>
      <p>{outlook(run, enabled)}</p>
      <ContextMeter summary={run.summary} />
      {actions.length > 0 && (
        <Inline gap={6}>
          <ActionButtons actions={actions} />
        </Inline>
      )}
    </Group>
  );
}
