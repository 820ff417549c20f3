import { reviewRoute, t } from '@core/view';
import { FileDiff } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { goTo } from '../../state/route';
import { Button } from '../../ui/button';

export const ReviewButton = ({ runId }: RunProps) => (
  <Button icon={FileDiff} onClick={() => goTo(reviewRoute(runId))}>
    {t('Review')}
  </Button>
);
