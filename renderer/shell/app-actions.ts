import type { WindowName } from '@core/app/desktop';
import { t } from '@core/i18n';
import { History, LayoutDashboard, Monitor, Moon, Plus, Power, Settings, Sun, Sunrise } from 'lucide-react';
import { send } from '../state/call';
import type { PaletteAction } from './slots';

export const show = (name: WindowName) => (): void => send('window.show', { name });
const setTheme = (value: string) => (): void => send('settings.set', { key: 'ui.theme', value });

export const otherWindows = (): PaletteAction[] => [
  { label: t('Report'), icon: Sunrise, run: show('report') },
  { label: t('History'), icon: History, run: show('history') },
  { label: t('Settings'), icon: Settings, run: show('settings') },
];

export const appActions = (): PaletteAction[] => [
  { label: t('New session'), icon: Plus, run: show('new-session') },
  { label: t('Dashboard'), icon: LayoutDashboard, run: show('dashboard') },
  ...otherWindows(),
  { label: t('Use the light theme'), icon: Sun, run: setTheme('light') },
  { label: t('Use the dark theme'), icon: Moon, run: setTheme('dark') },
  { label: t("Use the system's theme"), icon: Monitor, run: setTheme('system') },
  { label: t('Quit Sentinel'), icon: Power, run: () => send('app.quit', {}) },
];
