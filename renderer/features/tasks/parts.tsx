import { formatUsd, mask, t, type TaskView, translate } from '@core/view';
import { TriangleAlert } from 'lucide-react';
import type { PaletteAction } from '../../shell/slots';
import { Button } from '../../ui/button';
import { Badge } from '../../ui/figures';
import { visibleText } from '../inbox/visible-text';
import { flagName } from './looks';
import styles from './tasks.module.css';

export const noteOf = ({ note }: TaskView): string | undefined => note && visibleText(translate(note));

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ['gigabyte', 1e9] : bytes >= 1e6 ? ['megabyte', 1e6] : ['kilobyte', 1e3];
  return (bytes / size).toLocaleString(undefined, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export const ActionButton = ({ action }: { action: PaletteAction }) => (
  <Button size="small" icon={action.icon} onClick={() => action.run()}>
    {action.label}
  </Button>
);

export const Flags = ({ task }: { task: TaskView }) =>
  task.flags.map((flag) => (
    <Badge key={flag} {...(flag !== 'unchecked' && { tone: 'warning', icon: TriangleAlert })}>
      {flagName(flag)}
    </Badge>
  ));

/** What the agent was asked, word for word. */
export const Brief = ({ task }: { task: TaskView }) => (
  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
  <blockquote className={styles.brief} tabIndex={0}>
    {visibleText(mask(task.text))}
  </blockquote>
);

export function Facts({ task, bytes }: { task: TaskView; bytes?: number }) {
  const { branch, target, after, model, budgetUsd, site, cleared, pullRequest } = task;
  const facts = [
    [t('Branch'), !cleared && branch],
    [t('Merges into'), target],
    [t('Comes after'), after],
    [t('Model'), model],
    [t('Budget'), budgetUsd !== undefined && formatUsd(budgetUsd)],
    [t('Worktree'), !cleared && site?.worktree],
    [t('On the disk'), bytes !== undefined && formatBytes(bytes)],
    [t('Pull request'), pullRequest],
  ] as const;
  return (
    <dl className={styles.facts}>
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
