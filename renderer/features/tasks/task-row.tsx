import { formatUsd, laneOf, mask, t, type TaskView, translate, unknown } from '@core/view';
import { useState } from 'react';
import { useRun } from '../../state/mirror';
import { CodeBlock, Muted } from '../../ui/layout';
import { LineCounts } from '../checkpoints/line-counts';
import { visibleText } from '../inbox/visible-text';
import { mainActions, resolveAction } from './actions';
import { lookOfTask } from './looks';
import { ActionButton, Brief, Facts, Flags, noteOf } from './parts';
import { TaskMenu } from './task-menu';
import styles from './tasks.module.css';

function Size({ size }: Pick<NonNullable<TaskView['result']>, 'size'>) {
  if (!size) return unknown;
  return (
    <>
      {size.files === 1 ? t('1 file') : t('{{n}} files', { n: size.files })}
      <LineCounts added={size.added} removed={size.removed} />
    </>
  );
}

export const ColumnLabels = () => (
  <span className={styles.labels} aria-hidden>
    <span className={styles.size}>{t('Size')}</span>
    <span className={styles.cost}>{t('Cost')}</span>
  </span>
);

export function TaskRow({ task, project, bytes }: { task: TaskView; project: string; bytes?: number }) {
  const { id, title, stage, result, obstacle, proposedBy } = task;
  // A proposal is an agent's text, which the user must see whole to accept it.
  const [isOpen, setOpen] = useState(proposedBy !== undefined && task.text !== title);
  const activity = useRun(stage === 'running' ? task.runId : undefined, ({ summary }) => translate(summary.activity));
  const { icon: Icon, tone, name } = lookOfTask(task);
  const isStuck = laneOf(task) === 'stuck';
  const words = noteOf(task) ?? (activity && visibleText(activity));
  const output = obstacle?.detail ?? result?.output;
  return (
    <article className={styles.task} aria-label={title}>
      <div className={styles.line}>
        <Icon size={15} data-tone={tone} aria-label={name()} />
        <button type="button" className={styles.words} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <span>
            <span>{visibleText(title)}</span>
            {result?.size?.files !== 0 && <Flags task={task} />}
          </span>
          <small>{[id, project, isStuck && name(), words].filter(Boolean).join(' · ')}</small>
        </button>
        <span className={styles.size} title={t('Size')}>
          <Size size={result?.size} />
        </span>
        <span className={styles.cost} title={t('Cost')}>
          {formatUsd(task.costUsd)}
        </span>
        <span className={styles.actions}>
          {mainActions(task).map((action) => (
            <ActionButton key={action.label} action={action} />
          ))}
          <TaskMenu task={task} />
        </span>
      </div>
      {isStuck && obstacle && (
        <div className={styles.offer}>
          <ActionButton action={resolveAction(task)} />
          <Muted>{t('Nothing was changed.')}</Muted>
        </div>
      )}
      {isOpen && (
        <div className={styles.details}>
          {task.text !== title && <Brief task={task} />}
          {output && <CodeBlock>{visibleText(mask(output))}</CodeBlock>}
          <Facts task={task} bytes={bytes} />
        </div>
      )}
    </article>
  );
}
