import { type SettingsLayers, type StoredLayer, storedLayer } from '../../settings/layers';

/** These are about a machine or its desktop. All others are about the work, wherever it is done. */
const staysHere = [
  /^(paths|load|ui|terminal|hotkeys|notifications|history)\./,
  /^(away|keepAwake|startAtLogin|tasks\.folder|checkpoints\.maxGigabytes)$/,
];

const portable = (layer: SettingsLayers['all']): StoredLayer =>
  Object.fromEntries(Object.entries(storedLayer(layer)).filter(([key]) => !staysHere.some((rule) => rule.test(key))));

/** The user's settings that hold on their hosts too, by scope: `all`, or a project's folder. */
export const portableSettings = ({ all, projects }: SettingsLayers): { scopes: Record<string, StoredLayer> } => ({
  scopes: Object.fromEntries(Object.entries({ ...projects, all }).map(([scope, layer]) => [scope, portable(layer)])),
});
