import { t, type WindowName } from '@core/view';
import { Monitor, Moon, Plus, Power, Sun } from 'lucide-react';
import { send } from '../state/call';
import { goTo } from '../state/route';
import { homeLinks } from './contributions';
import type { PaletteAction } from './slots';

export const show = (name: WindowName) => (): void => send('window.show', { name });
const setTheme = (value: string) => (): void => send('settings.set', { key: 'ui.theme', value });

export const homeActions = (): PaletteAction[] =>
  homeLinks.map((link) => ({ label: link.label(), icon: link.icon, run: () => goTo({ section: link.section }) }));

export const appActions = (): PaletteAction[] => [
  { label: t('New run'), icon: Plus, run: show('new-session') },
  ...homeActions(),
  { label: t('Use the light theme'), icon: Sun, run: setTheme('light') },
  { label: t('Use the dark theme'), icon: Moon, run: setTheme('dark') },
  { label: t("Use the system's theme"), icon: Monitor, run: setTheme('system') },
  { label: t('Quit Sentinel'), icon: Power, run: () => send('app.quit', {}) },
];
