import { appLink, t } from '@core/view';
import { Copy } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { encode } from 'uqr';
import { attempt, send } from '../../state/call';
import { toast } from '../../state/toasts';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import overlay from '../../ui/overlay.module.css';
import styles from './phone.module.css';

/** Black on white in either theme, since not every camera reads the reverse. */
function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4, ecc: 'M' });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg className={styles.code} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <title>{t('QR code of the topic')}</title>
      <path d={squares.join('')} />
    </svg>
  );
}

async function sendTest(): Promise<void> {
  if (await attempt('phone.test', {})) toast(t('Sent. It should be on your phone now.'));
}

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  toast(t('Copied'));
}

export function Subscription() {
  const url = useAnswer('phone.url', {});
  return (
    <>
      <Dialog.Title>{t('Subscribe in the ntfy app')}</Dialog.Title>
      <Dialog.Description>
        {t('On Android, scan the code. On an iPhone, add the server and topic below. A test message is waiting.')}
      </Dialog.Description>
      {url && (
        <>
          <QrCode text={appLink(url)} />
          <div className={styles.topic}>
            <code>{url}</code>
            <Button size="small" icon={Copy} aria-label={t('Copy')} onClick={() => void copy(url)} />
          </div>
        </>
      )}
      <p>{t('Keep it secret. Whoever has it, like the server, can read the messages and answer in your place.')}</p>
      <div className={`${overlay.buttons} ${styles.buttons}`}>
        <Dialog.Close asChild>
          <Button variant="ghost" onClick={() => send('phone.unpair', {})}>
            {t('Unpair')}
          </Button>
        </Dialog.Close>
        <Button onClick={() => void sendTest()}>{t('Send a test')}</Button>
        <Dialog.Close asChild>
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- or Enter would land on Unpair */}
          <Button variant="primary" autoFocus>
            {t('Done')}
          </Button>
        </Dialog.Close>
      </div>
    </>
  );
}
