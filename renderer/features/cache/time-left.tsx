import { t } from '@core/view';
import { Snowflake, Timer } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { BandItem } from '../../ui/figures';
import { useWarmth } from './warmth';

export function CacheTimeLeft({ runId }: RunProps) {
  const { cold, text } = useWarmth(runId);
  return (
    <BandItem label={t('Cache time left')} icon={cold ? Snowflake : Timer} onClick={() => raiseIntent('panel:context')}>
      {text}
    </BandItem>
  );
}
