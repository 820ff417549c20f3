import { phrase } from '../../phrase';
import { choice, integer, minutes, optional, projectFile, threshold, toggle, tokens } from '../fields';
import { runSetting } from '../setting';

export const contextSettings = {
  'autopilot.enabled': runSetting(
    toggle,
    true,
    phrase('Autopilot'),
    phrase('Hand off to a fresh context before this one fills.'),
  ),
  'autopilot.threshold': runSetting(
    threshold,
    { percent: 70 },
    phrase('Hand off at'),
    phrase('A share of the usable window, or tokens. It is always kept below auto-compaction.'),
  ),
  'autopilot.continuation': runSetting(
    choice('clear', 'compact', 'manual'),
    'clear',
    phrase('After the notes'),
    phrase('Clear the context, compact it, or wait for you.'),
  ),
  'autopilot.notesFile': runSetting(
    projectFile,
    'NEXT_SESSION_PROMPT.md',
    phrase('Notes file'),
    phrase('Where the agent writes its notes, inside the project.'),
  ),
  'autopilot.waitMinutes': runSetting(
    minutes(0, 240),
    20,
    phrase('Wait for background work'),
    phrase('Minutes that a handoff waits for builds and subagents. It never waits for a server.'),
  ),
  'autopilot.maxPerHalfHour': runSetting(
    integer(1, 1000),
    3,
    phrase('Handoffs in 30 minutes'),
    phrase('One more automatic handoff than this stops and asks.'),
  ),
  'cache.confirmSwitchTokens': runSetting(
    optional(tokens, 'off'),
    100_000,
    phrase('Confirm a model switch from'),
    phrase('Ask before a switch re-sends this many cached tokens.'),
  ),
  'cache.coldResumeTokens': runSetting(
    optional(tokens, 'off'),
    100_000,
    phrase('Confirm a cold start from'),
    phrase('Ask before sending into a context this large whose cache has lapsed.'),
  ),
  'cache.keepWarm': runSetting(
    toggle,
    false,
    phrase('Keep the cache warm'),
    phrase('Refresh it shortly before it expires. Each refresh costs a cache read.'),
  ),
  'cache.maxIdleMinutes': runSetting(
    minutes(1, 1440),
    120,
    phrase('Keep warm for'),
    phrase('Idle minutes. At most 45 on a 5-minute cache, past which a rebuild is cheaper.'),
  ),
  'cache.minTokens': runSetting(
    tokens,
    20_000,
    phrase('Keep warm from'),
    phrase('A smaller context is cheap to rebuild.'),
  ),
  'cache.notesBeforeLapse': runSetting(
    toggle,
    false,
    phrase('Write notes before it lapses'),
    phrase('Near the idle limit, have the notes written while the cache is still warm.'),
  ),
};
