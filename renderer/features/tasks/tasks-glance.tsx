import { lanes, t, tasksIn, waitsForUser } from '@core/view';
import { Count } from '../../pages/home/sidebar';
import { useMirror, useWorld } from '../../state/mirror';
import { goTo } from '../../state/route';
import { Group, Row } from '../../ui/layout';
import { laneLooks } from './looks';
import { tasksRoute } from './route';

export function WaitingTasks() {
  return <Count n={useMirror(({ world }) => world.tasks?.filter(waitsForUser).length ?? 0)} />;
}

/** The backlog in a few lines, where its runs would otherwise be listed. */
export function TasksGlance() {
  const tasks = useWorld('tasks') ?? [];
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
