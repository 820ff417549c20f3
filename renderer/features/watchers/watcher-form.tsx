import { t, type WakeMode } from '@core/view';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { attempt, call, reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Inline, Muted } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { Select } from '../../ui/select';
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
    { value: 'cheaper', label: t('Whichever costs less') },
    { value: 'warm', label: t('In the same context') },
    { value: 'fresh', label: t('In a fresh context') },
  ] as const;
  const meanings = {
    cheaper: t('The run waits until then, and wakes in the same context or a fresh one, whichever costs less.'),
    warm: t('The run waits until then, and wakes in the same context.'),
    fresh: t('The run waits until then, and wakes in a fresh context, from its notes.'),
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
        <Select label={t('How to wake')} value={wake} options={modes} onChange={setWake} />
        <Button type="submit" disabled={!when.trim()}>
          {t('Set the wake-up')}
        </Button>
      </Inline>
      <Muted>{meanings[wake]}</Muted>
    </form>
  );
}
