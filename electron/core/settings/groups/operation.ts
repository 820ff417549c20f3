import { phrase } from '../../phrase';
import { choice, dollars, hours, integer, minutes, optional, percent, timeOfDay, toggle } from '../fields';
import { appSetting, runSetting } from '../setting';

const action = choice('notify', 'ask', 'finish');

export const operationSettings = {
  'budget.usd': runSetting(
    optional(dollars),
    null,
    phrase('Dollars in a run'),
    phrase("By Claude Code's own figures."),
  ),
  'budget.hours': runSetting(optional(hours), null, phrase('Hours in a run'), phrase('Time spent working, not idle.')),
  'budget.handoffs': runSetting(
    optional(integer(1, 100_000)),
    null,
    phrase('Handoffs in a run'),
    phrase('The most fresh contexts that one run may start.'),
  ),
  'budget.action': runSetting(
    action,
    'ask',
    phrase('At the limit'),
    phrase('Notify, ask, or finish the step, write the notes and pause.'),
  ),
  'budget.priority': runSetting(
    choice('low', 'normal', 'high'),
    'normal',
    phrase('Priority'),
    phrase('When the shared budget is short, higher priorities go first.'),
  ),
  'budget.all.usd': appSetting(
    optional(dollars),
    null,
    phrase('Dollars across all runs'),
    phrase('Counted from when the shared budget was last reset.'),
  ),
  'budget.all.hours': appSetting(
    optional(hours),
    null,
    phrase('Hours across all runs'),
    phrase('Working time, added up.'),
  ),
  'budget.all.handoffs': appSetting(
    optional(integer(1, 100_000)),
    null,
    phrase('Handoffs across all runs'),
    phrase('Fresh contexts, added up.'),
  ),
  'budget.all.stopBy': appSetting(
    optional(timeOfDay),
    null,
    phrase('Stop by'),
    phrase('A time of day by which all runs stop.'),
  ),
  'budget.all.reserveFiveHour': appSetting(
    optional(percent(1, 99)),
    null,
    phrase('Five-hour reserve'),
    phrase("How much of the plan's five-hour usage to leave for you."),
  ),
  'budget.all.reserveWeekly': appSetting(
    optional(percent(1, 99)),
    null,
    phrase('Weekly reserve'),
    phrase("How much of the plan's weekly usage to leave for you."),
  ),
  'budget.all.action': appSetting(
    action,
    'ask',
    phrase('At the shared limit'),
    phrase('Notify, ask, or finish the step, write the notes and pause.'),
  ),
  away: appSetting(
    choice('auto', 'on', 'off'),
    'auto',
    phrase('Away mode'),
    phrase('While you are away, approvals wait and the agent goes on. Auto: screen locked or 10 minutes idle.'),
  ),
  keepAwake: appSetting(
    toggle,
    true,
    phrase('Keep awake'),
    phrase('Keep the computer from sleeping while work or a wake-up is pending.'),
  ),
  'load.level': appSetting(
    choice('off', 'low', 'medium', 'high', 'custom'),
    'medium',
    phrase('Load ceiling'),
    phrase('How much of the machine the runs may take.'),
  ),
  'load.enforcement': runSetting(
    choice('inform', 'limit', 'strict'),
    'inform',
    phrase('Over the ceiling'),
    phrase('Tell the agent, make heavy jobs share slots, or admit none.'),
  ),
  'load.cpu': appSetting(percent(1, 100), 70, phrase('CPU ceiling'), phrase('For the custom level.')),
  'load.memory': appSetting(percent(1, 100), 85, phrase('Memory ceiling'), phrase('For the custom level.')),
  'load.heavyJobs': appSetting(integer(1, 16), 2, phrase('Heavy jobs at once'), phrase('For the custom level.')),
  'load.maxWaitMinutes': runSetting(
    minutes(1, 240),
    10,
    phrase('Longest wait'),
    phrase('Minutes that a heavy job waits for its turn.'),
  ),
  'load.reducedSampling': appSetting(
    toggle,
    false,
    phrase('Sample less often'),
    phrase('Saves a little power, and notices pressure later.'),
  ),
};
