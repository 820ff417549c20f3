import { t } from '@core/i18n';
import { type MenuEntry, opens, opensSection, quits, separator } from './menu-model';

/**
 * Ctrl and Alt with a letter belong to the program in the terminal. So shortcuts use Cmd on macOS and Ctrl+Shift
 * elsewhere, no title has a mnemonic, and the roles whose own shortcuts would clash are given others or left out.
 */
export function appMenu(platform: NodeJS.Platform): MenuEntry[] {
  const isMac = platform === 'darwin';
  const keyed = (key: string, entry: MenuEntry) => ({
    ...entry,
    accelerator: `${isMac ? 'Cmd' : 'Ctrl+Shift'}+${key}`,
  });
  const settings = keyed(',', opensSection(t('Settings'), 'settings'));
  const quit = keyed('Q', quits(t('Quit Sentinel')));
  const about: MenuEntry = { role: 'about', label: t('About Sentinel') };
  const file = [
    keyed('N', opens(t('New run'), { name: 'new-session' })),
    opens(t('Add to a queue'), { name: 'quick-add' }),
    separator,
    keyed('W', { role: 'close', label: t('Close window') }),
  ];
  const view: MenuEntry = {
    label: t('View'),
    submenu: [
      keyed('K', { label: t('Command palette'), intent: 'palette' }),
      keyed('P', { label: t('Switch to a run'), intent: 'switcher' }),
      { label: t('Control Room'), intent: 'panel' },
      separator,
      keyed('D', opens(t('Home'), { name: 'home' })),
      opensSection(t('Report'), 'report'),
      keyed('Y', opensSection(t('History'), 'history')),
      separator,
      { role: 'togglefullscreen', label: t('Full screen'), accelerator: isMac ? 'Ctrl+Cmd+F' : 'Ctrl+Shift+F11' },
    ],
  };
  if (!isMac) return [{ label: t('File'), submenu: [...file, separator, settings, about, separator, quit] }, view];

  const hiding: MenuEntry[] = [
    { role: 'hide', label: t('Hide Sentinel') },
    { role: 'hideOthers', label: t('Hide others') },
  ];
  // Without these, the usual keys do nothing in a macOS text field.
  const editing: MenuEntry[] = [
    { role: 'undo', label: t('Undo') },
    { role: 'redo', label: t('Redo') },
    separator,
    { role: 'cut', label: t('Cut') },
    { role: 'copy', label: t('Copy') },
    { role: 'paste', label: t('Paste') },
    { role: 'selectAll', label: t('Select all') },
  ];
  return [
    { label: 'Sentinel', submenu: [about, separator, settings, separator, ...hiding, separator, quit] },
    { label: t('File'), submenu: file },
    { label: t('Edit'), submenu: editing },
    view,
    { role: 'windowMenu', label: t('Window') },
  ];
}
