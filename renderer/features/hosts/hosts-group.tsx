import { type HostStatus, t, translate } from '@core/view';
import { Server, ServerOff } from 'lucide-react';
import { useState, useTransition } from 'react';
import { call, reasonOf, send } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Banner } from '../../ui/feedback';
import { Group, Muted, Row } from '../../ui/layout';
import styles from './hosts.module.css';

function HostRow({ name, destination, state, cause }: HostStatus) {
  const standing = state === 'connected' ? t('Connected') : t('Connecting…');
  return (
    <Row
      icon={cause ? ServerOff : Server}
      tone={cause ? 'warning' : 'neutral'}
      title={name}
      detail={`${destination} · ${cause ? translate(cause) : standing}`}
    >
      <Button size="small" title={t('Its runs go on there.')} onClick={() => send('host.remove', { name })}>
        {t('Remove')}
      </Button>
    </Row>
  );
}

function AddForm() {
  const [name, setName] = useState('');
  const [destination, setDestination] = useState('');
  const [refusal, setRefusal] = useState<string>();
  const [isAdding, whileAdding] = useTransition();

  async function add(): Promise<void> {
    try {
      await call('host.add', { name, destination });
      setName('');
      setDestination('');
    } catch (error) {
      setRefusal(reasonOf(error));
    }
  }

  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        setRefusal(undefined);
        whileAdding(add);
      }}
    >
      <Muted>
        {t('Runs on another machine go on while this one sleeps. Sentinel installs itself there over ssh.')}
      </Muted>
      <div className={styles.fields}>
        <TextField label={t("The host's name")} placeholder={t("The host's name")} value={name} onChange={setName} />
        <TextField
          mono
          label={t('ssh destination')}
          placeholder="me@server"
          value={destination}
          onChange={setDestination}
        />
        <Button type="submit" disabled={isAdding || !name.trim() || !destination.trim()}>
          {isAdding ? t('Connecting…') : t('Add a host')}
        </Button>
      </div>
      {refusal && <Banner tone="danger">{refusal}</Banner>}
    </form>
  );
}

export function HostsGroup() {
  return (
    <Group title={t('Hosts')} flush>
      {useWorld('hosts')?.map((host) => (
        <HostRow key={host.name} {...host} />
      ))}
      <AddForm />
    </Group>
  );
}
