import { writeFile } from 'node:fs/promises';
import { phrase, Refusal } from '@core/phrase';
import { dialog } from 'electron';
import type { Host } from '../host/host';
import { scoped } from '../services/profiles/commands';
import { causeOf } from '../store/trouble';

const filters = [{ name: 'JSON', extensions: ['json'] }];

export function addSettingsPickers({ commands }: Host): void {
  commands.add('settings.pickExport', { input: scoped }, async (scope) => {
    const { canceled, filePath: path } = await dialog.showSaveDialog({
      defaultPath: 'sentinel-settings.json',
      filters,
    });
    if (canceled) return undefined;
    await writeFile(path, `${await commands.call('settings.export', scope)}\n`).catch((error: unknown) => {
      throw new Refusal(phrase('Could not save {{path}}: {{cause}}.', { path, cause: causeOf(error) }));
    });
    return path;
  });
  commands.add('settings.pickImport', { input: scoped }, async (scope) => {
    const [file] = (await dialog.showOpenDialog({ properties: ['openFile'], filters })).filePaths;
    return file === undefined ? undefined : commands.call('settings.import', { ...scope, file });
  });
}
