import { phrase } from '../../phrase';
import { choice, integer, minutes, text } from '../fields';
import { appSetting, runSetting } from '../setting';

export const taskSettings = {
  'tasks.parallel': appSetting(
    integer(1, 32),
    2,
    phrase('Tasks at once'),
    phrase('How many tasks are at work together, over all projects.'),
  ),
  'tasks.setup': runSetting(
    text,
    '',
    phrase('Set-up command'),
    phrase('Runs first in each new worktree, such as npm ci.'),
  ),
  'tasks.setupMinutes': runSetting(
    minutes(1, 600),
    20,
    phrase('Time limit for the set-up'),
    phrase('In minutes. A set-up that takes longer blocks its task.'),
  ),
  'tasks.permissionMode': runSetting(
    choice('acceptEdits', 'auto', 'manual'),
    'acceptEdits',
    phrase('Permission mode of tasks'),
    phrase("Claude Code's own mode in a task's run."),
  ),
  'tasks.folder': appSetting(
    text,
    '~/sentinel-worktrees',
    phrase('Folder for worktrees'),
    phrase('It must lie outside your repositories.'),
  ),
};
