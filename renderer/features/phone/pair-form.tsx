import { publicServer, t } from '@core/view';
import { Dialog } from 'radix-ui';
import { useState } from 'react';
import { call, reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Banner } from '../../ui/feedback';
import overlay from '../../ui/overlay.module.css';
import styles from './phone.module.css';

export function PairForm() {
  const [server, setServer] = useState(publicServer);
  const [accessToken, setAccessToken] = useState('');
  const [isPairing, setPairing] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  async function pair(): Promise<void> {
    setPairing(true);
    setRefusal(undefined);
    await call('phone.pair', { server, accessToken }).catch((error: unknown) => setRefusal(reasonOf(error)));
    setPairing(false);
  }

  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        void pair();
      }}
    >
      <Dialog.Title>{t('Pair a phone')}</Dialog.Title>
      <Dialog.Description>
        {t('The server can read every message: commands, questions and the names of runs, with secrets masked.')}{' '}
        {t('Whoever runs it could also answer in your place, so choose one that you trust, or run your own.')}
      </Dialog.Description>
      <label>
        {t('ntfy server')}
        <TextField mono label={t('ntfy server')} value={server} onChange={setServer} />
      </label>
      <label>
        {t('Access token, if the server needs one')}
        <TextField
          mono
          type="password"
          label={t('Access token, if the server needs one')}
          value={accessToken}
          onChange={setAccessToken}
        />
      </label>
      {/^\s*http:/i.test(server) && (
        <Banner tone="warning">{t('Without https, anyone on the network in between can read and answer too.')}</Banner>
      )}
      {refusal && <Banner tone="danger">{refusal}</Banner>}
      <div className={overlay.buttons}>
        <Dialog.Close asChild>
          <Button>{t('Cancel')}</Button>
        </Dialog.Close>
        <Button type="submit" variant="primary" disabled={isPairing}>
          {t('Pair')}
        </Button>
      </div>
    </form>
  );
}
