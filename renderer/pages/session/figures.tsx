import { formatPercent, formatTokens, formatUsd, type PlanWindow, type RunSummary, t, unknown } from '@core/view';
import type { BandProps, RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { BandItem, Meter } from '../../ui/figures';
import { Muted } from '../../ui/layout';
import { formatTime } from '../../ui/moments';

const nearlyFull = 90;

export const modelName = (model: string | undefined): string => model?.replace(/^claude-/, '') ?? unknown;

export function ContextMeter({ summary: { contextPercent, handoffPercent } }: { summary: RunSummary }) {
  return (
    <Meter
      label={t('Context used')}
      percent={contextPercent}
      notch={handoffPercent}
      tone={(contextPercent ?? 0) >= nearlyFull ? 'warning' : 'neutral'}
    />
  );
}

export function ContextFigure({ runId, compact }: BandProps) {
  const run = useRun(runId, ({ summary, usage }) => ({ summary, tokens: usage.tokens, window: usage.window }));
  if (!run) return null;
  const { contextPercent, handoffPercent } = run.summary;
  const size = t('Context: {{used}} of {{all}} tokens.', {
    used: formatTokens(run.tokens),
    all: formatTokens(run.window),
  });
  return (
    <BandItem
      label={t('Context')}
      hint={size}
      tone={(contextPercent ?? 0) >= nearlyFull ? 'warning' : undefined}
      onClick={() => raiseIntent('panel:context')}
    >
      {formatPercent(contextPercent)}
      {handoffPercent !== undefined && !compact && (
        <Muted>{t('handoff at {{percent}}', { percent: formatPercent(handoffPercent) })}</Muted>
      )}
    </BandItem>
  );
}

export function CostFigure({ runId }: RunProps) {
  const cost = useRun(runId, ({ summary }) => summary.costUsd);
  return (
    <BandItem
      label={t('Run cost')}
      hint={t('What this run has cost, across all its contexts.')}
      onClick={() => raiseIntent('panel:overview')}
    >
      {cost === undefined ? `$ ${unknown}` : formatUsd(cost)}
    </BandItem>
  );
}

function PlanFigure({
  label,
  short,
  compact,
  usage,
}: {
  label: string;
  short: string;
  compact: boolean;
  usage: PlanWindow | undefined;
}) {
  if (!usage) return null;
  const hint = usage.resetsAt
    ? t('{{label}}, until {{time}}', { label, time: formatTime(usage.resetsAt, 'short') })
    : label;
  return (
    <BandItem label={label} hint={hint} tone={usage.percent >= nearlyFull ? 'warning' : undefined}>
      {compact && <Muted>{short}</Muted>}
      {formatPercent(usage.percent)}
    </BandItem>
  );
}

export function PlanFigures({ runId, compact }: BandProps) {
  const plan = useRun(runId, ({ usage }) => usage.plan);
  return (
    <>
      <PlanFigure label={t('Five-hour plan usage')} short={t('5h')} compact={compact} usage={plan?.fiveHour} />
      <PlanFigure label={t('Weekly plan usage')} short={t('7d')} compact={compact} usage={plan?.weekly} />
    </>
  );
}

export function ModelFigure({ runId, compact }: BandProps) {
  const model = useRun(runId, ({ summary }) => summary.model);
  return compact ? null : (
    <BandItem label={t('Model')} hint={model}>
      <Muted>{modelName(model)}</Muted>
    </BandItem>
  );
}
