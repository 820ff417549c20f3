import { type Resource, t, unknown } from '@core/view';

export const resourceName = (resource: Resource): string => (resource === 'cpu' ? t('CPU') : t('Memory'));

export function formatBytes(bytes: number | undefined): string {
  if (bytes === undefined) return unknown;
  return bytes >= 1000 * 2 ** 20 ? `${(bytes / 2 ** 30).toFixed(1)} GB` : `${Math.round(bytes / 2 ** 20)} MB`;
}
