import { schema, type SettingKey, t } from '@core/view';
import { type ComponentType, createContext, use } from 'react';
import { Badge } from '../../ui/figures';
import { Group } from '../../ui/layout';
import { type Scope, SettingRow } from './setting-row';
import styles from './settings.module.css';

/** One switch in a panel or window sets the scope of every group in it. */
export const SettingsScope = createContext<Scope>({});

interface SettingsGroupProps {
  title: string;
  note?: string;
  Lead?: ComponentType;
  keys: readonly SettingKey[];
}

export function SettingsGroup({ title, note, Lead, keys }: SettingsGroupProps) {
  const scope = use(SettingsScope);
  const isAppWide = keys.every((key) => schema[key].scope === 'app');
  const reach = isAppWide && scope.project && <Badge tone="accent">{t('All projects')}</Badge>;
  return (
    <Group title={title} actions={reach} flush>
      {note && <p className={styles.note}>{note}</p>}
      {Lead && <Lead />}
      {keys.map((key) => (
        <SettingRow key={`${key} ${scope.project}`} settingKey={key} scope={isAppWide ? {} : scope} />
      ))}
    </Group>
  );
}
