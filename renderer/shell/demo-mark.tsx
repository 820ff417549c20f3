import { t } from '@core/view';
import { FlaskConical } from 'lucide-react';
import { useWorld } from '../state/mirror';
import { Badge } from '../ui/figures';

export function DemoMark() {
  return useWorld('demo') ? (
    <Badge tone="accent" icon={FlaskConical}>
      {t('Demo: scripted model')}
    </Badge>
  ) : null;
}
