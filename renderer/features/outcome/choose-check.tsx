import { t } from '@core/view';
import { useState } from 'react';
import { attempt, send } from '../../state/call';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Muted } from '../../ui/layout';
import styles from './outcome.module.css';

/** Starts from the command that the project's files suggest. */
export function ChooseCheck({ runId, project, isAtRest }: { runId: string; project: string; isAtRest: boolean }) {
  const suggestion = useAnswer('verify.suggest', { project });
  const [typed, setTyped] = useState<string>();
  const value = typed ?? suggestion ?? '';
  async function choose(): Promise<void> {
    const isSet = await attempt('settings.set', { key: 'verify.command', value, project });
    if (isSet && isAtRest) send('verify.now', { runId });
  }
  return (
    <form
      className={styles.choice}
      onSubmit={(event) => {
        event.preventDefault();
        void choose();
      }}
    >
      <Muted>
        {t('Sentinel runs this command when the agent stops after changing files, in a sandbox if the agent has one.')}
      </Muted>
      <div>
        <TextField mono label={t("The project's check")} value={value} onChange={setTyped} />
        <Button type="submit" disabled={value.trim() === ''}>
          {t('Use as the check')}
        </Button>
      </div>
    </form>
  );
}
