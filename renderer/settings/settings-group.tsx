import type { SettingKey } from '@core/settings/schema';
import { createContext, use } from 'react';
import { Group } from '../ui/layout';
import { type Scope, SettingRow } from './setting-row';

/** One switch in a panel or window sets the scope of every group in it. */
export const SettingsScope = createContext<Scope>({});

export function SettingsGroup({
  title,
  keys,
  project,
}: {
  title: string;
  keys: readonly SettingKey[];
  project?: string;
}) {
  const around = use(SettingsScope);
  const scope = project ? { project, here: project } : around;
  return (
    <Group title={title} flush>
      {keys.map((key) => (
        <SettingRow key={`${key} ${scope.project}`} settingKey={key} scope={scope} />
      ))}
    </Group>
  );
}
