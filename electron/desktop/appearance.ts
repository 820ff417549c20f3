import { currentLanguage, pickLanguage, setLanguage } from '@core/i18n';
import { app, nativeTheme } from 'electron';
import type { Host } from '../host/host';

/** Follows the theme and language settings. `onLanguage` is called when text already shown needs translating again. */
export function followAppearance(host: Host, onLanguage: () => void): void {
  const locales = [...app.getPreferredSystemLanguages(), app.getLocale()];
  host.world.set('locales', locales);

  const publishTheme = () => host.world.set('theme', nativeTheme.shouldUseDarkColors ? 'dark' : 'light');
  nativeTheme.on('updated', publishTheme);

  let wanted = currentLanguage();
  function apply(): void {
    const { 'ui.theme': theme, 'ui.language': choice } = host.settings.for();
    if (nativeTheme.themeSource !== theme) nativeTheme.themeSource = theme;
    publishTheme();
    const language = choice === 'system' ? pickLanguage(locales) : choice;
    if (language === wanted) return;
    wanted = language;
    setLanguage(language).then(onLanguage, (error: unknown) => host.log.error('A translation did not load', error));
  }
  host.settings.on('changed', apply);
  apply();
}
