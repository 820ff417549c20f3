import { baseName, onHost, type ProjectCommands, t } from '@core/view';
import { useState } from 'react';
import { attempt, call } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { useSettings } from '../../state/settings';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Banner } from '../../ui/feedback';
import { Field } from './form';
import styles from './form.module.css';

type Key = keyof ProjectCommands['set'];
const keys: Key[] = ['tasks.setup', 'verify.command'];

/** Null while its host is out of reach, too. */
function useCommandsOf(project: string, host?: string, version?: unknown) {
  const isLinked = useWorld('hosts')?.some(({ name, state }) => name === host && state === 'connected');
  const place = host === undefined || isLinked ? { project, host } : { project: '' };
  return useAnswer('task.projectCommands', place, version);
}

/** The fields for a project's set-up and check. Before its first task, they start from what its files suggest. */
export function useProjectCommands(project: string, host?: string) {
  const answer = useCommandsOf(project, host);
  const known = answer?.project === project ? answer : undefined;
  const [typed, setTyped] = useState<Record<string, string>>({});
  const valueOf = (key: Key): string =>
    typed[key + project] ?? (known?.set[key] || (known?.hasHadTasks ? '' : known?.suggested[key]) || '');

  async function save(): Promise<void> {
    for (const key of keys) {
      const value = valueOf(key);
      if (known && value !== known.set[key])
        await onHost(call, host)('settings.set', { key, value, project: known.folder });
    }
  }
  const labels = { 'tasks.setup': t('Set-up command'), 'verify.command': t("The project's check") };
  const fields = (
    <div className={styles.fields}>
      {keys.map((key) => (
        <Field
          key={key}
          mono
          label={labels[key]}
          placeholder={t('None')}
          disabled={!known}
          value={valueOf(key)}
          onChange={(value) => setTyped({ ...typed, [key + project]: value })}
        />
      ))}
    </div>
  );
  return { fields, save, isLoaded: answer === null || known !== undefined };
}

/** Offers what the project's files suggest, for tasks that were added without a check. */
export function MissingCheck({ project, host }: { project: string; host?: string }) {
  const settings = useSettings(project);
  const [timesTaken, setTimesTaken] = useState(0);
  const known = useCommandsOf(project, host, [timesTaken, ...keys.map((key) => settings[key])].join());
  const [isDismissed, setDismissed] = useState(false);
  if (!known || known.set['verify.command'] || isDismissed) return null;
  const offers = keys.flatMap((key) => {
    const command = known.suggested[key];
    if (!command || known.set[key]) return [];
    const setting = { key, value: command, project, host };
    const take = () => void attempt('settings.set', setting).then(() => setTimesTaken((times) => times + 1));
    return (
      <Button key={key} size="small" onClick={take}>
        {key === 'tasks.setup' ? t('Set up with {{command}}', { command }) : t('Check with {{command}}', { command })}
      </Button>
    );
  });
  return (
    <Banner actions={offers.length > 0 && offers} onDismiss={() => setDismissed(true)}>
      {t('{{project}} has no check, so its tasks end unchecked.', { project: baseName(project) })}
    </Banner>
  );
}
