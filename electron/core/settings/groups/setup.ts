import { phrase } from '../../phrase';
import { choice, decimal, integer, optional, text, toggle } from '../fields';
import { hotkey } from '../list-fields';
import { appSetting, runSetting } from '../setting';

export const setupSettings = {
  'ui.theme': appSetting(
    choice('system', 'light', 'dark'),
    'system',
    phrase('Theme'),
    phrase('Light, dark, or as the system is.'),
  ),
  'ui.language': appSetting(
    choice('system', 'en', 'ja', 'zh-CN'),
    'system',
    phrase('Language'),
    phrase('The translations are model-made.'),
  ),
  'ui.band': appSetting(
    choice('full', 'compact', 'off'),
    'full',
    phrase('Status band'),
    phrase('The strip of figures under the terminal.'),
  ),
  'ui.companion': appSetting(
    choice('window', 'desktop', 'off'),
    'window',
    phrase('Companion'),
    phrase('On the band, on the desktop, or nowhere.'),
  ),
  'ui.reduceMotion': appSetting(
    choice('system', 'on', 'off'),
    'system',
    phrase('Reduce motion'),
    phrase('Holds the companion and transitions still.'),
  ),
  'terminal.font': appSetting(
    text,
    '',
    phrase('Terminal font'),
    phrase('The name of an installed font. Empty uses the bundled one.'),
  ),
  'terminal.fontSize': appSetting(integer(8, 32, /(px|pt)$/), 13, phrase('Terminal font size'), phrase('In pixels.')),
  'hotkeys.dashboard': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+S',
    phrase('Show Home'),
    phrase('Works from any app.'),
  ),
  'hotkeys.newSession': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+N',
    phrase('New run'),
    phrase('Works from any app.'),
  ),
  'hotkeys.needsMe': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+J',
    phrase('Go to the run that needs me'),
    phrase('Works from any app.'),
  ),
  'hotkeys.allow': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+Y',
    phrase('Allow'),
    phrase('Acts only on the card in view.'),
  ),
  'hotkeys.deny': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+X',
    phrase('Deny'),
    phrase('Acts only on the card in view.'),
  ),
  'hotkeys.quickAdd': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+Q',
    phrase('Add to a queue'),
    phrase('Works from any app.'),
  ),
  'hotkeys.panel': appSetting(
    optional(hotkey, 'off'),
    'Control+Alt+R',
    phrase('Open the Control Room'),
    phrase('Opens it in the run that you used last.'),
  ),
  'notifications.needsYou': appSetting(
    toggle,
    true,
    phrase('Needs you'),
    phrase('Approvals, confirmations and decisions.'),
  ),
  'notifications.handoff': appSetting(toggle, true, phrase('Handoffs'), phrase('When one starts and finishes.')),
  'notifications.turnDone': appSetting(
    toggle,
    true,
    phrase('Turn done'),
    phrase('When the agent stops and nothing is queued.'),
  ),
  'notifications.warning': appSetting(toggle, true, phrase('Warnings'), phrase('Budgets, limits, crashes and errors.')),
  'notifications.report': appSetting(toggle, true, phrase('Morning report'), phrase('When you return.')),
  startAtLogin: appSetting(toggle, false, phrase('Start at login'), phrase('Sentinel starts in the tray.')),
  'recovery.autoResume': appSetting(
    toggle,
    false,
    phrase('Resume interrupted runs'),
    phrase('When Sentinel starts, without asking.'),
  ),
  'recovery.restarts': runSetting(
    integer(0, 10),
    3,
    phrase('Restarts after a crash'),
    phrase('How often in 30 minutes a crashed agent is resumed.'),
  ),
  'recovery.silentMinutes': runSetting(
    decimal(0.01, 1440, /(m|mins?|minutes?)$/),
    10,
    phrase('Step in after silence'),
    phrase('Minutes with no sign of life before a run is woken or restarted.'),
  ),
  'history.retentionDays': appSetting(
    optional(integer(1, 36_500, /(d|days?)$/)),
    null,
    phrase('Keep past runs for'),
    phrase('Days after a run ends. Then its history is deleted.'),
  ),
  'bridge.enabled': runSetting(
    toggle,
    true,
    phrase('Use the bridge mod'),
    phrase('Off: Sentinel types into the terminal instead. Applies from the next launch.'),
  ),
  'paths.claude': appSetting(text, '', phrase('Path to claude'), phrase('Empty finds it on your PATH.')),
  'paths.gemini': appSetting(text, '', phrase('Path to gemini'), phrase('Empty finds it on your PATH.')),
};
