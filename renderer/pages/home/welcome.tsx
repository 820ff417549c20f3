import { t } from '@core/view';
import { ArrowRightLeft, MoonStar, ShieldCheck } from 'lucide-react';
import appIcon from '../../../assets/icons/app.png';
import { Slot } from '../../shell/slot';
import { attempt, send } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { useSettings } from '../../state/settings';
import { Button } from '../../ui/button';
import { formatKeys } from '../../ui/keys';
import { Card, Muted, Row } from '../../ui/layout';
import { Problems } from '../dashboard/glance';
import styles from './welcome.module.css';

async function start(): Promise<void> {
  if (await attempt('welcome.done', {})) send('window.show', { name: 'new-session' });
}

export function Welcome() {
  const canStart = (useWorld('client')?.verdict ?? 'ok') === 'ok';
  const hotkey = useSettings()['hotkeys.dashboard'];
  return (
    <main className={styles.welcome}>
      <div className={styles.hero}>
        <img src={appIcon} alt="" width={64} height={64} />
        <h1>{t('Welcome to Sentinel')}</h1>
        <p>{t('Give Claude Code a long task and walk away.')}</p>
      </div>
      <div className={styles.promises}>
        <Card flush>
          <Row
            icon={ArrowRightLeft}
            tone="accent"
            title={t('It keeps going')}
            detail={t('Before the context fills, Claude writes notes and a fresh context carries on from them.')}
          />
          <Row
            icon={ShieldCheck}
            tone="accent"
            title={t('It asks before it matters')}
            detail={t('A push waits for you, and a hard reset is denied. You set the rules.')}
          />
          <Row
            icon={MoonStar}
            tone="accent"
            title={t('It works while you are away')}
            detail={t('Queue more work, set a budget, and read a report when you return.')}
          />
        </Card>
      </div>
      <Slot name="welcome" props={{}} />
      <Problems />
      <div className={styles.start}>
        {canStart && (
          <Button size="large" variant="primary" onClick={() => void start()}>
            {t('Start a run')}
          </Button>
        )}
        <Button size="large" variant={canStart ? 'ghost' : 'primary'} onClick={() => send('welcome.done', {})}>
          {canStart ? t('Look around first') : t('Set up Claude Code')}
        </Button>
        <Muted>
          {t('Sentinel lives in the tray. Closing a window never ends a run.')}{' '}
          {hotkey && t('{{keys}} brings you back here.', { keys: formatKeys(hotkey) })}
        </Muted>
      </div>
    </main>
  );
}
