import { laneOf, onHost, reviewOf, t, tasksIn, type TaskView, translate } from '@core/view';
import {
  ArrowDown,
  ArrowUp,
  ArrowUpToLine,
  Check,
  FileDiff,
  GitMerge,
  GitPullRequestArrow,
  Moon,
  Pencil,
  Play,
  Reply,
  RotateCw,
  SquareTerminal,
  Trash2,
  Undo2,
  Wrench,
} from 'lucide-react';
import type { PaletteAction } from '../../shell/slots';
import { attempt, call, reasonOf, send } from '../../state/call';
import { useMirror } from '../../state/mirror';
import { goTo, runRoute } from '../../state/route';
import { toast } from '../../state/toasts';
import { allTasks } from './backlog';
import { openDialog } from './route';

const when = (condition: unknown, action: PaletteAction): PaletteAction[] => (condition ? [action] : []);

/** Resolves to whether it was merged. */
export async function merge({ id, host, target }: TaskView, squash = true): Promise<boolean> {
  try {
    await call('task.merge', { id, squash });
    toast(t('{{id}} is merged into {{target}}.', { id, target }));
    return true;
  } catch (error) {
    // The refusal names a command to type, where the window has a button.
    const tasks = await onHost(call, host)('task.list', {}).catch(() => []);
    const obstacle = tasks.find((task) => task.id === id.split(':').at(-1))?.obstacle;
    toast(obstacle ? translate(obstacle.reason) : reasonOf(error), 'danger');
    return false;
  }
}

async function openPullRequest(id: string): Promise<void> {
  if (await attempt('task.pullRequest', { id })) toast(t('The pull request for {{id}} is open.', { id }));
}

async function discard(id: string): Promise<void> {
  if (await attempt('task.discard', { id }))
    toast(t('{{id}} is discarded. You can take that back for a week.', { id }));
}

export const resolveAction = ({ id }: TaskView): PaletteAction => ({
  label: t('Have the agent resolve it'),
  icon: Wrench,
  run: () => send('task.retry', { id }),
});

const retryAction = ({ id }: TaskView): PaletteAction => ({
  label: t('Retry'),
  icon: RotateCw,
  run: () => send('task.retry', { id }),
});

const mergeAction = (task: TaskView): PaletteAction => ({
  label: t('Merge'),
  icon: GitMerge,
  run: () => void merge(task),
});

/** The buttons on its line: what the user most likely does next. */
export function mainActions(task: TaskView): PaletteAction[] {
  const { id, runId, hold, wait, obstacle } = task;
  const route = reviewOf(task);
  const review = route ? [{ label: t('Review'), icon: FileDiff, run: () => goTo(route) }] : [];
  const accept = () => send('task.accept', { id });
  switch (laneOf(task)) {
    case 'ready':
      return [...review, mergeAction(task)];
    case 'stuck':
      return [...review, ...when(!obstacle, retryAction(task))];
    case 'proposed':
      return [{ label: t('Accept'), icon: Check, run: accept }];
    case 'queued':
      return when(hold || wait === 'stop-time', { label: t('Release'), icon: Play, run: accept });
    case 'active':
      return runId ? [{ label: t('Watch'), icon: SquareTerminal, run: () => goTo(runRoute(runId)) }] : [];
    case 'merged':
      return review;
    case 'discarded':
      return [{ label: t('Take back'), icon: Undo2, run: () => send('task.restore', { id }) }];
  }
}

function moves({ id, host }: TaskView): PaletteAction[] {
  const line = tasksIn(allTasks(), 'queued').flatMap((task) => (task.host === host ? task.id : []));
  const index = line.indexOf(id);
  const moveBefore = (place: number) => () => send('task.move', { id, before: line[place] });
  return [
    ...when(index > 1, { label: t('Move to the top'), icon: ArrowUpToLine, run: moveBefore(0) }),
    ...when(index > 0, { label: t('Move up'), icon: ArrowUp, run: moveBefore(index - 1) }),
    ...when(index >= 0 && line[index + 1], { label: t('Move down'), icon: ArrowDown, run: moveBefore(index + 2) }),
  ];
}

/** The groups of its menu. */
export function moreActions(task: TaskView): PaletteAction[][] {
  const { id, runId, stage, hold, obstacle } = task;
  const isResting = stage === 'resting';
  const canMerge = isResting && reviewOf(task);
  const canDiscard = !['merging', 'merged', 'discarded'].includes(stage);
  return [
    [
      ...when(canMerge && laneOf(task) !== 'ready', mergeAction(task)),
      ...when(canMerge, { label: t('Merge without squashing'), icon: GitMerge, run: () => void merge(task, false) }),
      ...when(canMerge, {
        label: t('Push and open a pull request'),
        icon: GitPullRequestArrow,
        run: () => void openPullRequest(id),
      }),
    ],
    [
      ...when(isResting, { label: t('Send back…'), icon: Reply, run: () => openDialog('reply', id) }),
      ...when(isResting && !obstacle, retryAction(task)),
      ...when(isResting || stage === 'queued', { label: t('Edit'), icon: Pencil, run: () => openDialog('edit', id) }),
      ...when(stage === 'queued' && hold !== 'tonight', {
        label: t('Hold for tonight'),
        icon: Moon,
        run: () => send('task.edit', { id, hold: 'tonight' }),
      }),
      ...(runId ? [{ label: t('Show its run'), icon: SquareTerminal, run: () => showRun(runId) }] : []),
    ],
    moves(task),
    when(canDiscard, { label: t('Discard'), icon: Trash2, run: () => void discard(id) }),
  ];
}

function showRun(runId: string): void {
  goTo(runId in useMirror.getState().runs ? runRoute(runId) : { section: 'history', runId });
}
