import type { WakeMode } from '@core/features/watchers/state';
import { t } from '@core/i18n';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { attempt, call, reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { Segmented, TextField } from '../../ui/controls';
import { Inline, Muted } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import styles from './watchers.module.css';

export function WatcherForm({ runId }: RunProps) {
  const [when, setWhen] = useState('');
  const [message, setMessage] = useState('');
  const [wake, setWake] = useState<WakeMode>('cheaper');
  const [doubt, setDoubt] = useState<{ words: string; times?: number[] }>();

  async function add(at: number) {
    if (!(await attempt('watcher.add', { runId, at, message, wake }))) return;
    setWhen('');
    setMessage('');
    setDoubt(undefined);
  }

  async function read() {
    try {
      const { times } = await call('watcher.read', { words: [when] });
      if (times.length > 1) setDoubt({ words: t('Which one?'), times });
      else await add(times[0] ?? 0);
    } catch (error) {
      setDoubt({ words: reasonOf(error) });
    }
  }

  const modes = [
    { value: 'cheaper', label: t('Cheaper') },
    { value: 'warm', label: t('Warm') },
    { value: 'fresh', label: t('Fresh') },
  ] as const;
  const meanings = {
    cheaper: t('Park the run until a set time. It wakes warm or fresh, whichever costs less.'),
    warm: t('Park the run until a set time. It wakes in the same context.'),
    fresh: t('Park the run until a set time. It wakes in a fresh context, from its notes.'),
  };

  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        void read();
      }}
    >
      <div className={styles.fields}>
        <TextField
          label={t('When to wake')}
          placeholder={t('in 2h, at 14:00')}
          value={when}
          onChange={(value) => {
            setWhen(value);
            setDoubt(undefined);
          }}
        />
        <TextField label={t('Wake-up message')} placeholder={t('Check CI')} value={message} onChange={setMessage} />
      </div>
      {doubt && (
        <Inline gap={6}>
          <output>
            <Muted>{doubt.words}</Muted>
          </output>
          {doubt.times?.map((at) => (
            <Button key={at} size="small" onClick={() => void add(at)}>
              {formatTime(at, 'short')}
            </Button>
          ))}
        </Inline>
      )}
      <Inline spread>
        <Segmented label={t('How to wake')} value={wake} options={modes} onChange={setWake} />
        <Button type="submit" disabled={!when.trim()}>
          {t('Park')}
        </Button>
      </Inline>
      <Muted>{meanings[wake]}</Muted>
    </form>
  );
}
