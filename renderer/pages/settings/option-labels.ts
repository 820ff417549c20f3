import { schema, type SettingKey, t } from '@core/view';

const labels: Record<string, () => string> = {
  on: () => t('On'),
  off: () => t('Off'),
  auto: () => t('Auto'),
  system: () => t('System'),
  custom: () => t('Custom'),
  default: () => t('Default'),
  ask: () => t('Ask'),
  deny: () => t('Deny'),
  clear: () => t('Clear'),
  compact: () => t('Compact'),
  manual: () => t('Wait'),
  unlimited: () => t('Unlimited'),
  limit: () => t('Limit'),
  inform: () => t('Inform'),
  lenient: () => t('Lenient'),
  standard: () => t('Standard'),
  strict: () => t('Strict'),
  notify: () => t('Notify'),
  finish: () => t('Finish'),
  low: () => t('Low'),
  normal: () => t('Normal'),
  medium: () => t('Medium'),
  high: () => t('High'),
  xhigh: () => t('Extra high'),
  max: () => t('Max'),
  keep: () => t('Unchanged'),
  balanced: () => t('Balanced'),
  performance: () => t('Performance'),
  economy: () => t('Economy'),
  brief: () => t('Brief'),
  'plain-technical': () => t('Plain technical'),
  'mission-control': () => t('Mission control'),
  quest: () => t('Quest'),
  light: () => t('Light'),
  dark: () => t('Dark'),
  full: () => t('Full'),
  window: () => t('Window'),
  desktop: () => t('Desktop'),
  en: () => 'English',
  ja: () => '日本語',
  'zh-CN': () => '简体中文',
};

/** An option with no entry is a name, such as a model's. */
export function optionLabel(key: SettingKey, option: string): string {
  // Elsewhere `compact` is what is done to a context, which other languages word differently.
  if (key === 'ui.band' && option === 'compact') return t('Slim');
  if (key.startsWith('permissions.') && option === 'default') return t('As in Claude Code');
  return labels[option]?.() ?? option.charAt(0).toUpperCase() + option.slice(1);
}

/** What to show in place of `none`, for a setting that takes it. */
export function wordForNone(key: SettingKey): string | undefined {
  if (schema[key].default !== null) return undefined;
  return key === 'history.retentionDays' ? t('Forever') : t('Off');
}

/** A setting's text as its control shows it. */
export function describeValue(key: SettingKey, text: string): string {
  const { control } = schema[key].field;
  if (text === 'none') return wordForNone(key) ?? text;
  if (control === 'toggle') return text === 'true' ? t('On') : t('Off');
  return control === 'choice' ? optionLabel(key, text) : text || t('empty');
}
