import { grantNames, t, translate } from '@core/view';
import { ShieldCheck } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';

export function Grants({ runId }: RunProps) {
  const grants = useRun(runId, ({ guard }) => guard.grants);
  if (!grants?.length) return null;
  return (
    <Group title={t('Allowed for this run')} flush>
      {grants.map((category) => (
        <Row
          key={category}
          icon={ShieldCheck}
          title={t('No asking about {{what}}', { what: translate(grantNames[category]) })}
        >
          <Button size="small" onClick={() => send('guard.revoke', { runId, category })}>
            {t('Revoke')}
          </Button>
        </Row>
      ))}
    </Group>
  );
}
