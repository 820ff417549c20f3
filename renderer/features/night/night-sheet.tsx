import { formatUsd, type Night, type NightRequest, t } from '@core/view';
import { Box, Clock, Coins, Hand, MoonStar, Sunrise } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Slot } from '../../shell/slot';
import { call, reasonOf, send } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Group, Page, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { Preflight } from './preflight';
import styles from './night.module.css';

const limits = {
  until: {
    icon: Clock,
    label: () => t('Stop by'),
    example: '7:00',
    means: (at?: number) =>
      at === undefined
        ? t('No stop time')
        : t('At {{time}} runs finish their step, write their notes and pause', { time: formatTime(at) }),
  },
  usd: {
    icon: Coins,
    label: () => t('Dollars across all runs'),
    example: '$40',
    means: (usd?: number) =>
      usd === undefined
        ? t('No budget for the night. Your own limits hold.')
        : t('Runs pause once they have spent {{amount}} tonight', { amount: formatUsd(usd) }),
  },
};
type LimitName = keyof typeof limits;
const limitNames = Object.keys(limits) as LimitName[];

/** Says, as the user types, how the text is understood. */
function LimitField({ name, typed, onChange }: { name: LimitName; typed?: string; onChange: (text: string) => void }) {
  const { icon, label, example, means } = limits[name];
  const [reading, setReading] = useState<{ text: string; isRefused?: boolean }>();
  useEffect(() => {
    let isWanted = true;
    call('night.terms', { [name]: typed?.trim() || undefined }).then(
      (terms) => isWanted && setReading({ text: means(terms[name]) }),
      (error: unknown) => isWanted && setReading({ text: reasonOf(error), isRefused: true }),
    );
    return () => void (isWanted = false);
  }, [name, typed, means]);
  return (
    <Row icon={icon} tone={reading?.isRefused ? 'danger' : 'neutral'} title={label()} detail={reading?.text}>
      <div className={styles.field}>
        <TextField
          label={label()}
          placeholder={t('e.g. {{example}}', { example })}
          value={typed ?? ''}
          aria-invalid={reading?.isRefused}
          onChange={onChange}
        />
      </div>
    </Row>
  );
}

const StandingLimits = ({ night }: { night: Night }) =>
  limitNames.map((name) => (
    <Row key={name} icon={limits[name].icon} title={limits[name].label()} detail={limits[name].means(night[name])} />
  ));

export function NightSheet() {
  const night = useWorld('night');
  const [typed, setTyped] = useState<NightRequest>({});
  const start = () =>
    send('night.start', { until: typed.until?.trim() || undefined, usd: typed.usd?.trim() || undefined });
  const action = night ? (
    <Button icon={Sunrise} onClick={() => send('night.end', {})}>
      {t('End the night')}
    </Button>
  ) : (
    <Button variant="primary" icon={MoonStar} onClick={start}>
      {t('Start the night')}
    </Button>
  );
  return (
    <Page title={night ? t('The night is on') : t('Start the night')} column="narrow" actions={action}>
      <Group title={t('When it stops')} flush>
        {night ? (
          <StandingLimits night={night} />
        ) : (
          limitNames.map((name) => (
            <LimitField
              key={name}
              name={name}
              typed={typed[name]}
              onChange={(text) => setTyped({ ...typed, [name]: text })}
            />
          ))
        )}
      </Group>
      <Group title={t('What may run')} flush>
        <Row
          icon={Box}
          title={t('Ordinary work runs unasked, in a sandbox')}
          detail={t('Edits, tests, builds, installs into the project, commits, and deleting what a checkpoint holds.')}
        />
        <Row
          icon={Hand}
          title={t('The rest waits for you in the inbox')}
          detail={t(
            'Pushes, deploys, anything outside the project, and what could not be undone. Your own permissions hold.',
          )}
        />
      </Group>
      <Slot name="night" props={{}} />
      <Preflight />
    </Page>
  );
}
