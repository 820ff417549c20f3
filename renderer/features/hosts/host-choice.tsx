import { t } from '@core/view';
import { useWorld } from '../../state/mirror';
import { Card, Row } from '../../ui/layout';
import { Select } from '../../ui/select';

/** No host's name has a space. */
const here = 'this machine';

/** Where a new run works. Shown once there is a host. */
export function HostChoice({ value, onChange }: { value?: string; onChange: (host: string | undefined) => void }) {
  const hosts = useWorld('hosts') ?? [];
  if (hosts.length === 0) return null;
  const options = [
    { value: here, label: t('This machine') },
    ...hosts.map(({ name }) => ({ value: name, label: name })),
  ];
  return (
    <Card flush>
      <Row title={t('Host')}>
        <Select
          label={t('Host')}
          value={value ?? here}
          options={options}
          onChange={(name) => onChange(name === here ? undefined : name)}
        />
      </Row>
    </Card>
  );
}
