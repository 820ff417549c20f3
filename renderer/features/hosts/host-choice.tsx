import { type HostStatus, t } from '@core/view';
import { useWorld } from '../../state/mirror';
import { Banner } from '../../ui/feedback';
import { Card, Row } from '../../ui/layout';
import { formatMoment } from '../../ui/moments';
import { Select } from '../../ui/select';

/** No host's name has a space. */
const here = 'this machine';

const outOfReach = ({ name, since }: HostStatus): string =>
  t('{{name}} has been out of reach since {{time}}.', { name, time: formatMoment(since) });

/** For a page that shows a host's things as last seen, or not at all. */
export function HostsOutOfReach() {
  const lost = useWorld('hosts')?.filter(({ state }) => state === 'unreachable');
  return lost?.map((host) => (
    <Banner key={host.name} tone="warning">
      {outOfReach(host)}
    </Banner>
  ));
}

/** Where a new run or task works. Shown once there is a host. */
export function HostChoice({ value, onChange }: { value?: string; onChange: (host: string | undefined) => void }) {
  const hosts = useWorld('hosts') ?? [];
  if (hosts.length === 0) return null;
  const lost = hosts.find(({ name, state }) => name === value && state === 'unreachable');
  const options = [
    { value: here, label: t('This machine') },
    ...hosts.map(({ name }) => ({ value: name, label: name })),
  ];
  return (
    <Card flush>
      <Row title={t('Host')} detail={lost && outOfReach(lost)}>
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
