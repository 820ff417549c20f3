import { plain } from '../../settings/fields';
import { isLimit, loosens } from '../../settings/limits';
import { parseSetting, type Settings, toSettingKey } from '../../settings/schema';
import { onlyReads } from './acts';

/** These let no call through, lift no limit, and move no branch. A command that is not listed needs the key. */
const harmlessCommands = [
  /^(queue|watcher|handoff|autopilot)\./,
  /^run\.(open|reopen|resume|stop)$/,
  /^task\.(add|import|move|reply|retry|discard|restore)$/,
  /^(decision\.answer|checkpoints\.restore|report\.markReviewed|profile\.(save|delete)|phone\.(test|unpair))$/,
  /^(ping|app\.quit|window\.show)$/,
];

/** Sentinel itself allows the writing of the notes file, so its name is not among these. */
const harmlessSettings = [
  /^(autopilot\.(?!notesFile)|(cache|load|ui|terminal|notifications|hotkeys|router|answers|policy|recovery)\.)/,
  /^((stopGuard|loopBreaker)\.|away$|keepAwake$|startAtLogin$|tasks\.(parallel|setupMinutes)$)/,
];

const isHarmless = (name: unknown): boolean => harmlessSettings.some((keys) => keys.test(toSettingKey(String(name))));

function tightens(name: unknown, typed: unknown, settings: Settings): boolean {
  const key = toSettingKey(String(name));
  const value = parseSetting(key, typed);
  if (key === 'permit.enabled') return value === false;
  return (isLimit(key) || key.startsWith('subagents.')) && !loosens(key, settings[key], value);
}

/**
 * Whether the command could amount to an approval, so that an agent must not be able to send it. `settings` are those
 * of the run that it names, or else those for all projects.
 */
export function needsKey(name: string, input: unknown, settings: Settings): boolean {
  const { key, value, project, values, budget } = Object(input) as Record<string, unknown>;
  switch (name) {
    case 'settings.set':
      // A project's own limit would outlast a stricter one for all.
      return !isHarmless(key) && !(project === undefined && tightens(key, value, settings));
    case 'settings.unset':
      return !isHarmless(key);
    case 'budget.set':
      return Object.entries(Object(values) as object).some(
        ([figure, typed]) => plain(String(typed)) === 'default' || !tightens(`budget.${figure}`, typed, settings),
      );
    case 'task.edit':
      return budget !== undefined;
    default:
      return !onlyReads(name) && !harmlessCommands.some((names) => names.test(name));
  }
}
