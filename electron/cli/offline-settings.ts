import type { Call } from '@core/app/commands';
import { english } from '@core/phrase';
import { CommandTable } from '../host/command-table';
import { serveSettings } from '../services/settings-commands';
import { Log } from '../store/log';
import { SettingsStore } from '../store/settings-store';
import { Store } from '../store/store';
import type { Reporter } from '../store/trouble';
import { asText } from './context';

export function openSettings(home: string): { store: Store; settings: SettingsStore } {
  const said = new Set<string>();
  const reporter: Reporter = {
    report(_id, text) {
      if (!said.has(english(text))) process.stderr.write(`sentinel: ${asText(english(text))}\n`);
      said.add(english(text));
    },
    clear: () => undefined,
  };
  const store = new Store(home, reporter);
  return { store, settings: new SettingsStore(store, reporter) };
}

export function offlineSettings(home: string): Call {
  const commands = new CommandTable(new Log(home));
  serveSettings(commands, openSettings(home).settings);
  const call = commands.as({ via: 'cli' });
  // As on the way to the app, so that a verb is given the same input either way.
  return (name, input) => call(name, JSON.parse(JSON.stringify(input)) as typeof input);
}
