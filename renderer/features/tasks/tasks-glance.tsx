import { lanes, t, tasksIn, waitsForUser } from '@core/view';
import { Count } from '../../pages/home/sidebar';
import { goTo } from '../../state/route';
import { Group, Row } from '../../ui/layout';
import { useTasks } from './backlog';
import { laneLooks } from './looks';
import { tasksRoute } from './route';

export function WaitingTasks() {
  return <Count n={useTasks().filter(waitsForUser).length} />;
}

/** The backlog in a few lines, where its runs would otherwise be listed. */
export function TasksGlance() {
  const tasks = useTasks();
  const counts = lanes
    .map((lane) => ({ lane, n: tasksIn(tasks, lane).length }))
    .filter(({ lane, n }) => n > 0 && lane !== 'discarded');
  if (counts.length === 0) return null;
  return (
    <Group title={t('Tasks')} flush>
      {counts.map(({ lane, n }) => {
        const { icon, tone, name } = laneLooks[lane];
        return (
          <Row key={lane} icon={icon} tone={tone} title={name()} onClick={() => goTo(tasksRoute)}>
            <span data-figure>{n}</span>
          </Row>
        );
      })}
    </Group>
  );
}
