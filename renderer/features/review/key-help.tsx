import { t } from '@core/view';
import { Kbd } from '../../ui/figures';
import { Fold } from '../../ui/fold';
import { Card, Inline, Muted } from '../../ui/layout';

export function KeyHelp() {
  const keys = {
    'J K': t('Next or previous file'),
    'N P': t('Next or previous change'),
    '↓ ↑': t('Choose a line; with Shift, several'),
    C: t('Comment'),
    V: t('Mark as viewed, and go on'),
    R: t('Revert this change'),
    'Shift+R': t('Revert the file'),
    U: t('Undo'),
    S: t('Unified or split'),
    'Shift+S': t('Send to the agent'),
  };
  return (
    <Card flush>
      <Fold title={t('Keyboard')}>
        {Object.entries(keys).map(([key, meaning]) => (
          <Inline key={key} spread>
            <Muted>{meaning}</Muted>
            <Kbd>{key}</Kbd>
          </Inline>
        ))}
      </Fold>
    </Card>
  );
}
