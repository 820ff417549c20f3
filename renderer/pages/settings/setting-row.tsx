import { defaults, formatSetting, schema, type SettingKey, type Settings, t, translate } from '@core/view';
import { RotateCcw } from 'lucide-react';
import { useId, useState } from 'react';
import { call, reasonOf, send } from '../../state/call';
import { useSettings, useSettingsLayers } from '../../state/settings';
import { IconButton } from '../../ui/button';
import { optionLabel, describeValue, wordForNone } from './option-labels';
import { SettingControl } from './setting-control';
import styles from './settings.module.css';

export interface Scope {
  /** The project whose settings are being changed; none for all projects. */
  project?: string;
  /** The project that the window belongs to. */
  here?: string;
  /** What holds in the window's run alone, such as its own budget. */
  overrides?: Partial<Settings>;
}

export function SettingRow({ settingKey: key, scope }: { settingKey: SettingKey; scope: Scope }) {
  const { field, label, help } = schema[key];
  const isAppWide = schema[key].scope === 'app';
  const project = isAppWide ? undefined : scope.project;
  const [value, forAll, forHere] = [useSettings(project), useSettings(), useSettings(scope.here)].map((settings) =>
    formatSetting(key, settings[key]),
  ) as [string, string, string];
  const { system } = useSettingsLayers();
  const inherited = project ? forAll : formatSetting(key, { ...defaults, ...system }[key]);
  const override = scope.overrides?.[key];
  const forRun = override === undefined ? value : formatSetting(key, override);
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const refusalId = useId();

  function edit(text: string | undefined) {
    setDraft(text);
    setRefusal(undefined);
  }

  async function commit(text: string) {
    try {
      const isCleared = text.trim() === '' && field.read(null) === null;
      await call('settings.set', { key, value: isCleared ? null : text, project });
      setDraft((typed) => (typed === text ? undefined : typed));
      setRefusal(undefined);
    } catch (error) {
      setRefusal(reasonOf(error));
    }
  }

  function reset() {
    edit(undefined);
    send('settings.unset', { key, project });
  }

  const holdsWords = field.control === 'lines' || (field.control === 'text' && typeof defaults[key] === 'string');
  return (
    <div className={styles.row} data-setting={key} data-control={field.control} data-wide={holdsWords}>
      <div className={styles.label} data-changed={value !== inherited}>
        <span title={key}>{translate(label)}</span>
        {value !== inherited && (
          <IconButton
            size="small"
            icon={RotateCcw}
            label={t('Reset to {{value}}', { value: describeValue(key, inherited) })}
            onClick={reset}
          />
        )}
      </div>
      <div className={styles.control}>
        <SettingControl
          field={field}
          label={translate(label)}
          nameOption={(option) => optionLabel(key, option)}
          value={value}
          noneAs={wordForNone(key)}
          draft={draft}
          refusalId={refusal && refusalId}
          onDraft={edit}
          onCommit={(text) => void commit(text)}
        />
      </div>
      <p className={styles.help}>
        {translate(help)}
        {isAppWide && scope.project && <em> {t('Applies to all projects.')}</em>}
        {!project && forHere !== value && (
          <em> {t('This project uses {{value}}.', { value: describeValue(key, forHere) })}</em>
        )}
        {forRun !== value && <em> {t('This run uses {{value}}.', { value: describeValue(key, forRun) })}</em>}
      </p>
      {refusal && (
        <p id={refusalId} className={styles.refusal} role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}
