import { planProfile } from '@core/app/profiles/plan';
import { requireProfile } from '@core/app/profiles/profiles';
import { phrase, Refusal } from '@core/phrase';
import { schema } from '@core/settings/schema';
import { z } from 'zod';
import type { CommandTable } from '../../host/command-table';
import { projectKey } from '../../store/project-key';
import type { SettingsStore } from '../../store/settings-store';
import { withApplied, withLayer } from '../../store/stored-settings';
import { applyProfile, listProfiles, withoutProfile, withProfile } from './profile-store';
import { exportSettings, importSettings } from './transfer';

export const scoped = z.object({ project: z.string().optional() });
const named = scoped.extend({ name: z.string() });

export function serveProfiles(commands: CommandTable, settings: SettingsStore): void {
  const find = (name: string) => requireProfile(listProfiles(settings.stored), name);

  commands.add('profile.list', { input: scoped, cli: true }, ({ project }) =>
    listProfiles(settings.stored).map((profile) => ({
      ...profile,
      changes: planProfile(profile, settings.layers, project).changes,
    })),
  );
  commands.add('profile.apply', { input: named, cli: true }, ({ name, project }) => {
    const profile = find(name);
    const { changes, kept } = applyProfile(settings, profile, project);
    const left = planProfile(profile, settings.layers).changes.map(({ key }) => key);
    return { changes, kept, skipped: left.filter((key) => schema[key].scope === 'app' && key in profile.values) };
  });
  commands.add('profile.save', { input: named, cli: true }, ({ name, project }) =>
    settings.update((stored, { all, projects }) =>
      withProfile(stored, name, { ...all, ...(project && projects[projectKey(project)]) }),
    ),
  );
  commands.add('profile.delete', { input: named, cli: true }, ({ name }) => {
    if (find(name).builtIn) throw new Refusal(phrase('A built-in profile cannot be deleted.'));
    settings.update((stored) => withoutProfile(stored, name));
  });

  commands.add('settings.export', { input: scoped, cli: true }, ({ project }) => exportSettings(settings, project));
  commands.add('settings.import', { input: scoped.extend({ file: z.string() }), cli: true }, ({ file, project }) =>
    importSettings(settings, file, project),
  );
  commands.add('settings.reset', { input: scoped, cli: true }, ({ project }) =>
    project === undefined
      ? settings.reset()
      : settings.update((stored) => withApplied(withLayer(stored, project, {}), project, {})),
  );
}
