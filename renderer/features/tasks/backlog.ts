import type { TaskView } from '@core/view';
import { useMirror, useWorld } from '../../state/mirror';

const joined = (own: TaskView[] = [], elsewhere: TaskView[] = []): TaskView[] => [...own, ...elsewhere];

/** This machine's tasks, and then its hosts'. A task's id takes a command to the right one. */
export const useTasks = (): TaskView[] => joined(useWorld('tasks'), useWorld('hostTasks'));

export function allTasks(): TaskView[] {
  const { tasks, hostTasks } = useMirror.getState().world;
  return joined(tasks, hostTasks);
}
