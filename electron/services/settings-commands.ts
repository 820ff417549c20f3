import { z } from 'zod';
import type { CommandTable } from '../host/command-table';
import type { SettingsStore } from '../store/settings-store';
import { serveModImport } from './mod-import/commands';
import { serveProfiles } from './profiles/commands';

const forKey = z.object({ key: z.string(), project: z.string().optional() });

/** Needs no running app, so the CLI serves these itself when there is none. */
export function serveSettings(commands: CommandTable, settings: SettingsStore): void {
  commands.add('settings.get', { input: forKey, cli: true }, ({ key, project }) => settings.get(key, project));
  commands.add('settings.set', { input: forKey.extend({ value: z.unknown() }), cli: true }, ({ key, value, project }) =>
    settings.set(key, value, project),
  );
  commands.add('settings.unset', { input: forKey, cli: true }, ({ key, project }) => settings.unset(key, project));
  serveProfiles(commands, settings);
  serveModImport(commands, settings);
}
