import { type Lane, lanes, nextReview, type Route, t, tasksIn, type TaskView } from '@core/view';
import { FileInput, ListChecks, Plus } from 'lucide-react';
import { useState } from 'react';
import { projectLabel } from '../../pages/home/places';
import { goTo } from '../../state/route';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/feedback';
import { Kbd } from '../../ui/figures';
import { Group, Muted, Page, Row } from '../../ui/layout';
import { HostsOutOfReach } from '../hosts/host-choice';
import { useKeys } from '../review/keys';
import { AddDialog } from './add-dialog';
import { useTasks } from './backlog';
import { EditDialog, ReplyDialog } from './edit-dialogs';
import { laneLooks } from './looks';
import { formatBytes } from './parts';
import { MissingCheck } from './project-commands';
import { openDialog } from './route';
import { ColumnLabels, TaskRow } from './task-row';

const maxRows = { open: 50, closed: 5 };

interface LaneProps {
  lane: Lane;
  tasks: TaskView[];
  projects: string[];
  diskUse?: Record<string, number>;
}

function LaneGroup({ lane, tasks, projects, diskUse }: LaneProps) {
  const [showsAll, setShowsAll] = useState(false);
  if (tasks.length === 0) return null;
  const shown = showsAll
    ? tasks
    : tasks.slice(0, maxRows[lane === 'merged' || lane === 'discarded' ? 'closed' : 'open']);
  return (
    <Group title={`${laneLooks[lane].name()} · ${tasks.length}`} actions={<ColumnLabels />} flush>
      {shown.map((task) => (
        <TaskRow key={task.id} task={task} project={projectLabel(task.project, projects)} bytes={diskUse?.[task.id]} />
      ))}
      {shown.length < tasks.length && (
        <Row title={t('Show all {{n}}', { n: tasks.length })} onClick={() => setShowsAll(true)} />
      )}
    </Group>
  );
}

function Dialogs({ query: { dialog, id } = {}, tasks }: Pick<Route, 'query'> & { tasks: TaskView[] }) {
  if (dialog === 'add' || dialog === 'import') return <AddDialog key={dialog} isList={dialog === 'import'} />;
  const task = tasks.find((one) => one.id === id);
  if (!task) return null;
  return dialog === 'edit' ? <EditDialog key={id} task={task} /> : <ReplyDialog key={id} task={task} />;
}

const projectsOf = (tasks: TaskView[]): string[] => [...new Set(tasks.map(({ project }) => project))];

export function TasksPage({ route }: { route: Route }) {
  const tasks = useTasks();
  const withWorktree = tasks.filter(({ site, cleared, host }) => site && !cleared && !host);
  const diskUse = useAnswer('task.diskUse', {}, withWorktree.map(({ id, result }) => id + result?.commit).join());
  const bytes = Object.values(diskUse ?? {}).reduce((sum, one) => sum + one, 0);
  const open = tasks.filter(({ stage }) => stage !== 'merged' && stage !== 'discarded');
  const places = new Map(open.map((task) => [`${task.host} ${task.project}`, task]));
  const next = nextReview(tasks);
  const goToNext = next && (() => goTo(next));
  useKeys({ t: goToNext, n: () => openDialog('add') });

  const importButton = (
    <Button icon={FileInput} onClick={() => openDialog('import')}>
      {t('Import a list')}
    </Button>
  );
  const actions = (
    <>
      {tasks.length > 0 && importButton}
      <Button variant={next ? 'default' : 'primary'} icon={Plus} onClick={() => openDialog('add')}>
        {t('New task')}
      </Button>
      {next && (
        <Button variant="primary" aria-keyshortcuts="T" onClick={goToNext}>
          {t('Next review')}
          <Kbd>T</Kbd>
        </Button>
      )}
    </>
  );
  return (
    <Page title={t('Tasks')} actions={actions} column="wide">
      <HostsOutOfReach />
      {tasks.length === 0 && (
        <EmptyState icon={ListChecks} title={t('No tasks yet')} action={importButton}>
          {t(
            'Hand over a list in the evening. Each task gets its own branch, is checked, and waits here to be merged.',
          )}
        </EmptyState>
      )}
      {[...places].map(([key, { project, host }]) => (
        <MissingCheck key={key} project={project} host={host} />
      ))}
      {lanes.map((lane) => (
        <LaneGroup key={lane} lane={lane} tasks={tasksIn(tasks, lane)} projects={projectsOf(tasks)} diskUse={diskUse} />
      ))}
      {bytes > 0 && (
        <Muted>
          {t('Worktrees take {{size}} of the disk. Each goes when its task is merged or discarded.', {
            size: formatBytes(bytes),
          })}
        </Muted>
      )}
      <Dialogs query={route.query} tasks={tasks} />
    </Page>
  );
}
