import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fromMod, modStore } from '@core/app/mod-import/translate';
import { phrase, Refusal } from '@core/phrase';
import type { StoredLayer } from '@core/settings/layers';
import { z } from 'zod';
import { claudeConfigFolder } from '../../agents/place';
import type { CommandTable } from '../../host/command-table';
import type { SettingsStore } from '../../store/settings-store';
import type { Env } from '../../system/environment';
import { importLayer, readJsonFile } from '../profiles/transfer';

const storeName = /^(project-sentinel|control-room)_.*\.json$/;
const storeFolder = (env: Env): string => join(claudeConfigFolder(env), 'plugins', 'store');

async function readStore(file: string) {
  const [{ mtimeMs }, store] = await Promise.all([stat(file), readJsonFile(file, modStore)]);
  return { file, mtimeMs, layer: fromMod(store['settings.v1']) };
}

/** The newest of the mod's files that can be read. */
export async function findModSettings(env: Env): Promise<{ file: string; layer: StoredLayer } | undefined> {
  const folder = storeFolder(env);
  const names = (await readdir(folder).catch(() => [])).filter((name) => storeName.test(name));
  const stores = await Promise.all(names.map((name) => readStore(join(folder, name)).catch(() => [])));
  return stores.flat().toSorted((a, b) => b.mtimeMs - a.mtimeMs)[0];
}

export function serveModImport(commands: CommandTable, settings: SettingsStore): void {
  const input = z.object({ env: z.record(z.string(), z.string()) });
  commands.add('mod.import', { input, cli: true }, async ({ env }) => {
    const found = await findModSettings(env);
    if (found) return { file: found.file, ...importLayer(settings, found.layer) };
    throw new Refusal(
      phrase('No readable settings of the Project Sentinel mod are in {{folder}}.', { folder: storeFolder(env) }),
    );
  });
}
