import { phrase, Refusal } from '../phrase';
import { parseField } from './fields';
import { behaviourSettings } from './groups/behaviour';
import { contextSettings } from './groups/context';
import { guardrailSettings } from './groups/guardrail';
import { operationSettings } from './groups/operation';
import { permitSettings } from './groups/permit';
import { phoneSettings } from './groups/phone';
import { setupSettings } from './groups/setup';
import { taskSettings } from './groups/tasks';
import { verifySettings } from './groups/verify';
import type { Setting } from './setting';

const table = {
  ...contextSettings,
  ...guardrailSettings,
  ...permitSettings,
  ...verifySettings,
  ...behaviourSettings,
  ...operationSettings,
  ...taskSettings,
  ...setupSettings,
  ...phoneSettings,
};

export type SettingKey = keyof typeof table;
export type Settings = { [Key in SettingKey]: (typeof table)[Key]['default'] };

/** The one schema: types, defaults, validation, controls and the reference page all come from it. */
export const schema: { [Key in SettingKey]: Setting<Settings[Key]> } = table;

export const settingKeys = Object.keys(schema) as SettingKey[];

export const defaults = Object.fromEntries(settingKeys.map((key) => [key, schema[key].default])) as Settings;

export function toSettingKey(name: string): SettingKey {
  const key = settingKeys.find((known) => known.toLowerCase() === name.trim().toLowerCase());
  if (!key) throw new Refusal(phrase('There is no setting named {{name}}.', { name }));
  return key;
}

export const parseSetting = <Key extends SettingKey>(key: Key, input: unknown): Settings[Key] =>
  parseField(key, schema[key].field, input);

export const formatSetting = <Key extends SettingKey>(key: Key, value: Settings[Key]): string =>
  schema[key].field.format(value);
