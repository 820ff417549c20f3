import { t, translate } from '@core/view';
import { Smartphone, TriangleAlert } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';
import { PairForm } from './pair-form';
import { Subscription } from './subscription';
import overlay from '../../ui/overlay.module.css';
import styles from './phone.module.css';

/** Whether a phone is paired, and the way to pair one. For a flush card. */
export function PhoneRow() {
  const phone = useWorld('phone');
  const detail = phone
    ? t('Through {{server}}', { server: phone.server })
    : t('Allow, deny and decide while you are away, with the free ntfy app.');
  return (
    <Row
      icon={phone?.trouble ? TriangleAlert : Smartphone}
      tone={phone?.trouble ? 'warning' : 'neutral'}
      title={phone ? t('A phone is paired') : t('Answer from your phone')}
      detail={phone?.trouble ? translate(phone.trouble) : detail}
    >
      <Dialog.Root>
        <Dialog.Trigger asChild>
          <Button size="small">{phone ? t('Show the pairing') : t('Pair a phone')}</Button>
        </Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay className={overlay.scrim} />
          <Dialog.Content className={`${overlay.dialog} ${styles.dialog}`}>
            {phone ? <Subscription /> : <PairForm />}
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </Row>
  );
}

export function PhoneGroup() {
  return (
    <Group title={t('Phone')} flush>
      <PhoneRow />
    </Group>
  );
}
