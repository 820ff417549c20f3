import { defaultVerdicts } from '../../classify/categories';
import { phrase } from '../../phrase';
import { choice, decimal, integer, optional, toggle } from '../fields';
import { guardRules } from '../list-fields';
import { runSetting } from '../setting';

const verdict = choice('default', 'ask', 'deny');

export const guardrailSettings = {
  'checkpoints.enabled': runSetting(
    toggle,
    true,
    phrase('Take checkpoints'),
    phrase("Keeps copies of the project's files as the work goes on, so that changes can be undone."),
  ),
  'checkpoints.maxGigabytes': runSetting(
    decimal(0.01, 10_000, /(gb?|gigabytes?)$/),
    5,
    phrase('Room for checkpoints, in GB'),
    phrase('For each folder. The oldest make way for new ones.'),
  ),
  'permissions.install': runSetting(
    verdict,
    defaultVerdicts.install,
    phrase('Install packages'),
    phrase('Adding software with a package manager.'),
  ),
  'permissions.network': runSetting(
    verdict,
    defaultVerdicts.network,
    phrase('Use the network'),
    phrase('Requests that save no file.'),
  ),
  'permissions.download': runSetting(
    verdict,
    defaultVerdicts.download,
    phrase('Download'),
    phrase('Saving a file from the network, or cloning.'),
  ),
  'permissions.edit': runSetting(
    verdict,
    defaultVerdicts.edit,
    phrase('Edit the project'),
    phrase('Changing files inside the project.'),
  ),
  'permissions.edit-outside': runSetting(
    verdict,
    defaultVerdicts['edit-outside'],
    phrase('Edit outside the project'),
    phrase("Changing files elsewhere. Temp files and Claude Code's plans and memory do not count."),
  ),
  'permissions.delete': runSetting(
    verdict,
    defaultVerdicts.delete,
    phrase('Delete files'),
    phrase('Removing files or folders.'),
  ),
  'permissions.commit': runSetting(verdict, defaultVerdicts.commit, phrase('Commit'), phrase('Making a git commit.')),
  'permissions.push': runSetting(verdict, defaultVerdicts.push, phrase('Push'), phrase('Sending commits to a remote.')),
  'permissions.rewrite': runSetting(
    verdict,
    defaultVerdicts.rewrite,
    phrase('Discard git work'),
    phrase('Force pushes, hard resets and the like.'),
  ),
  'permissions.deploy': runSetting(
    verdict,
    defaultVerdicts.deploy,
    phrase('Deploy or publish'),
    phrase('Changing what is live, or releasing a package.'),
  ),
  'permissions.dangerous': runSetting(
    verdict,
    defaultVerdicts.dangerous,
    phrase('Dangerous commands'),
    phrase("Wiping a folder or disk that matters, running a download, shutting down, or changing Sentinel's settings."),
  ),
  'permissions.rules': runSetting(
    guardRules,
    [],
    phrase('Your own rules'),
    phrase('Put a command or an MCP tool in a category. A star matches anything.'),
  ),
  'subagents.mode': runSetting(
    choice('unlimited', 'limit', 'ask', 'off'),
    'unlimited',
    phrase('Subagents'),
    phrase('Allow any number, a few at once, ask each time, or none.'),
  ),
  'subagents.limit': runSetting(
    integer(1, 16),
    2,
    phrase('Subagents at once'),
    phrase('Applies when subagents are limited.'),
  ),
  'subagents.total': runSetting(
    optional(integer(1, 100_000)),
    null,
    phrase('Subagents in a run'),
    phrase('The most that one run may start in all.'),
  ),
  'stopGuard.enabled': runSetting(
    toggle,
    false,
    phrase('Stop guard'),
    phrase('Continue the turn when the agent stops with work that it could have done.'),
  ),
  'stopGuard.strictness': runSetting(
    choice('lenient', 'standard', 'strict'),
    'standard',
    phrase('Strictness'),
    phrase('How little evidence of unfinished work it takes.'),
  ),
  'stopGuard.perTurn': runSetting(
    integer(1, 8),
    2,
    phrase('Continuations in a turn'),
    phrase('Then the agent may stop.'),
  ),
  'stopGuard.perRun': runSetting(
    integer(1, 1000),
    12,
    phrase('Continuations in a run'),
    phrase('Then the stop guard stands down.'),
  ),
  'loopBreaker.enabled': runSetting(
    toggle,
    true,
    phrase('Loop breaker'),
    phrase('Stop a call that has failed the same way five times, alone or in a short cycle.'),
  ),
};
