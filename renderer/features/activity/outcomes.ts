import { t } from '@core/view';
import { Ban, Check, X } from 'lucide-react';

export const outcomeLooks = {
  ok: { icon: Check, tone: 'neutral', name: () => t('Done') },
  failed: { icon: X, tone: 'danger', name: () => t('Failed') },
  refused: { icon: Ban, tone: 'warning', name: () => t('Denied') },
} as const;
