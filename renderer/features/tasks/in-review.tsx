import { laneOf, nextReview, reviewOf, t, type TaskView } from '@core/view';
import { GitMerge } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { goTo, useRoute } from '../../state/route';
import { Button } from '../../ui/button';
import { Kbd } from '../../ui/figures';
import { Group, Row } from '../../ui/layout';
import { useKeys } from '../review/keys';
import { merge, resolveAction } from './actions';
import { allTasks, useTasks } from './backlog';
import { lookOfTask } from './looks';
import { ActionButton, Brief, noteOf } from './parts';
import { tasksRoute } from './route';
import { TaskMenu } from './task-menu';
import styles from './tasks.module.css';

const useTaskOf = (runId: string): TaskView | undefined => useTasks().find((task) => task.runId === runId);

/** Back leads to where the reviews began, however many there were. */
const goOn = ({ id }: TaskView): void => goTo(nextReview(allTasks(), id) ?? tasksRoute, { replace: true });

async function mergeAndGoOn(task: TaskView): Promise<void> {
  if ((await merge(task)) && useRoute.getState().runId === task.runId) goOn(task);
}

export function ReviewActions({ runId }: RunProps) {
  const task = useTaskOf(runId);
  const hasNext = nextReview(useTasks(), task?.id) !== undefined;
  const canMerge = task?.stage === 'resting' && reviewOf(task) !== undefined;
  useKeys({ t: task && (() => goOn(task)), M: canMerge ? () => void mergeAndGoOn(task) : undefined });
  if (!task) return null;
  return (
    <>
      <Button variant="ghost" aria-keyshortcuts="T" onClick={() => goOn(task)}>
        {hasNext ? t('Next review') : t('Tasks')}
        <Kbd>T</Kbd>
      </Button>
      <Button icon={GitMerge} aria-keyshortcuts="Shift+M" disabled={!canMerge} onClick={() => void mergeAndGoOn(task)}>
        {t('Merge')}
      </Button>
    </>
  );
}

export function TaskBlock({ runId }: RunProps) {
  const task = useTaskOf(runId);
  if (!task) return null;
  const { icon, tone, name } = lookOfTask(task);
  const lane = laneOf(task);
  return (
    <Group title={t('Task {{id}}', { id: task.id })} actions={<TaskMenu task={task} />} flush>
      <Row icon={icon} tone={tone} title={<strong>{name()}</strong>} detail={lane !== 'ready' && noteOf(task)} />
      {lane === 'stuck' && task.obstacle && (
        <div className={styles.part}>
          <ActionButton action={resolveAction(task)} />
        </div>
      )}
      {task.text !== task.title && (
        <div className={styles.part}>
          <Brief task={task} />
        </div>
      )}
    </Group>
  );
}
