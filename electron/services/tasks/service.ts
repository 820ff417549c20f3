import { z } from 'zod';
import { coalesce } from '../../system/coalesce';
import { Chores } from '../chores';
import type { Service } from '../service';
import { servePlanning, serveReview } from './commands';
import { Desk } from './desk';
import { Driver, lookEvery } from './driver';
import { proposeTool } from './proposals';
import { commitWork } from './worktree';

/** Changes are gathered for this long, off the path of any hook. */
const gatherMs = 20;

export const tasksService: Service = (host) => {
  const desk = new Desk(host);
  const driver = new Driver(desk);
  let isOpen = true;
  const driveSoon = coalesce(gatherMs, () => isOpen && driver.drive());
  const timer = setInterval(driveSoon, lookEvery).unref();

  desk.on('changed', driveSoon);
  Chores.of(host).on('changed', driveSoon);
  host.runs.on('changed', (run) => run.state.assignment.task && driveSoon());
  host.world.on('changed', (key) => key !== 'tasks' && key !== 'load' && driveSoon());
  host.world.set('tasks', driver.views());
  driveSoon();
  // Once all else has opened, so that it closes first: a quit must not start a task, or resume the runs that it ends.
  queueMicrotask(() =>
    host.onClose(() => {
      isOpen = false;
      clearInterval(timer);
      return desk.close();
    }),
  );

  host.effects.handle('task.commit', async (_effect, run) => {
    const task = desk.backlog.tasks.find(({ runId, stage }) => runId === run.id && stage === 'running');
    const site = task?.site;
    // What keeps it from being committed comes up again when the task gets its result.
    const committing = site && desk.work(task.id, () => commitWork(desk.repositoryOf(task), task, site));
    run.dispatch({ type: 'task.committed', commit: await committing?.catch(() => undefined) });
  });

  host.commands.add('task.list', { input: z.object({}), cli: true }, () => driver.views());
  servePlanning(desk);
  serveReview(desk);
  host.tools.push(proposeTool(desk));
};
