import {
  formatDuration,
  formatPercent,
  formatTokens,
  formatUsd,
  idleLimit,
  isRefreshing,
  obstacleToRefresh,
  obstacleToSchedule,
  type Run,
  type Settings,
  t,
} from '@core/view';
import { RefreshCw } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { Button } from '../../ui/button';
import { Stat, Stats } from '../../ui/figures';
import { Group, Muted, Stack } from '../../ui/layout';
import { useWarmth } from './warmth';

function describeKeepWarm(run: Run, settings: Settings, now: number): string {
  if (isRefreshing(run)) return t('Refreshing the cache…');
  if (!settings['cache.keepWarm']) return t('Keep warm is off.');
  const obstacle = obstacleToSchedule(run, settings, now);
  return obstacle
    ? t('Keep warm is not refreshing. {{reason}}', { reason: obstacle })
    : t('Kept warm for up to {{limit}} without work.', { limit: formatDuration(idleLimit(run, settings)) });
}

export function CacheBlock({ runId }: RunProps) {
  const settings = useRunSettings(runId);
  const { cold, text: timeLeft } = useWarmth(runId);
  const figures = useRun(runId, (run) => ({
    tokens: run.cache.tokens,
    hitRatio: run.cache.hitRatio,
    refreshes: run.keepWarm.refreshes,
    spentUsd: run.keepWarm.spentUsd,
    keepWarm: describeKeepWarm(run, settings, Date.now()),
    mayRefresh: !isRefreshing(run) && !obstacleToRefresh(run, Date.now()),
  }));
  if (!figures) return null;
  const { tokens, hitRatio, refreshes, spentUsd, keepWarm, mayRefresh } = figures;
  const refresh = (
    <Button size="small" icon={RefreshCw} disabled={!mayRefresh} onClick={() => send('cache.refresh', { runId })}>
      {t('Refresh now')}
    </Button>
  );
  return (
    <Group title={t('Prompt cache')} actions={refresh}>
      <Stack>
        <Stats>
          <Stat label={cold ? t('To rebuild') : t('Cached')} value={formatTokens(tokens)} />
          <Stat label={t('Time left')} value={timeLeft} />
          <Stat label={t('Hit ratio')} value={formatPercent(hitRatio && hitRatio * 100)} />
        </Stats>
        <Muted>{keepWarm}</Muted>
        {refreshes > 0 && (
          <Muted>{t('Refreshes: {{n}}, which cost {{usd}}.', { n: refreshes, usd: formatUsd(spentUsd) })}</Muted>
        )}
      </Stack>
    </Group>
  );
}
