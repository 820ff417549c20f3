import { formatDuration } from '@core/format';
import { t } from '@core/i18n';
import { Snowflake, Timer } from 'lucide-react';
import type { RunProps } from '../app/slots';
import { useTimeLeft } from '../state/clock';
import { raiseIntent } from '../state/intents';
import { useRun } from '../state/mirror';
import { BandItem } from '../ui/figures';

export function CacheTimeLeft({ runId }: RunProps) {
  const cache = useRun(runId, ({ usage }) => usage.cache);
  const left = useTimeLeft(cache?.warm ? cache.expiresAt : undefined);
  const cold = cache?.warm === false || left === 0;
  return (
    <BandItem label={t('Cache time left')} icon={cold ? Snowflake : Timer} onClick={() => raiseIntent('panel:context')}>
      {cold ? t('Cold') : formatDuration(left)}
    </BandItem>
  );
}
