import { createInstance, type ResourceLanguage } from 'i18next';
import type { Phrase, PhraseValues } from './phrase';

export const languages = ['en', 'ja', 'zh-CN'] as const;
export type Language = (typeof languages)[number];

const catalogues: Record<Language, () => Promise<{ default: ResourceLanguage }>> = {
  en: () => Promise.resolve({ default: {} }),
  ja: () => import('./locales/ja.json'),
  'zh-CN': () => import('./locales/zh-CN.json'),
};

const i18n = createInstance();
// English sentences are the keys, so no character in them may act as a separator. React and the notifier do the escaping.
void i18n.init({
  lng: 'en',
  resources: {},
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
});

export async function setLanguage(language: Language): Promise<void> {
  i18n.addResourceBundle(language, 'translation', (await catalogues[language]()).default);
  await i18n.changeLanguage(language);
}

export const currentLanguage = (): string => i18n.language;

const withoutRegion = (locale: string): string => locale.replace(/[-_].*/, '');

/** The first of the system's preferred locales that Sentinel speaks. */
export function pickLanguage(locales: readonly string[]): Language {
  const spoken = locales.flatMap((locale) =>
    languages.filter((language) => withoutRegion(language) === withoutRegion(locale)),
  );
  return spoken[0] ?? 'en';
}

/** Translates a phrase that the core or the store made. */
export function translate({ text, values = {} }: Phrase): string {
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' ? translate(value) : value,
  ]);
  return i18n.t(text, { replace: Object.fromEntries(entries) });
}

/** `text` must be a string literal: the translation check finds the keys by reading the source. */
export const t = (text: string, values?: PhraseValues): string => translate({ text, values });
