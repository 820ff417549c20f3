export type TerminalAction = 'copy' | 'paste' | 'selectAll' | 'find' | 'zoomIn' | 'zoomOut' | 'zoomReset';
export type KeyBinding = TerminalAction | { send: string };

export interface KeyPress {
  key: string;
  code: string;
  ctrlKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
  metaKey: boolean;
}

const zoomKeys = (modifier: string): Record<string, KeyBinding> => ({
  [`${modifier}+=`]: 'zoomIn',
  [`${modifier}++`]: 'zoomIn',
  [`${modifier}+Shift++`]: 'zoomIn',
  [`${modifier}+-`]: 'zoomOut',
  [`${modifier}+0`]: 'zoomReset',
});

/** xterm sends Shift+Enter as Enter, which submits. Clients read Alt+Enter as a new line. */
const NEW_LINE = { 'Shift+Enter': { send: '\x1b\r' } };

const MAC: Record<string, KeyBinding> = {
  ...NEW_LINE,
  ...zoomKeys('Cmd'),
  'Cmd+C': 'copy',
  'Cmd+V': 'paste',
  'Cmd+A': 'selectAll',
  'Cmd+F': 'find',
  'Cmd+ArrowLeft': { send: '\x01' },
  'Cmd+ArrowRight': { send: '\x05' },
  'Cmd+Backspace': { send: '\x15' },
};

const LINUX: Record<string, KeyBinding> = {
  ...NEW_LINE,
  ...zoomKeys('Ctrl'),
  'Ctrl+Shift+C': 'copy',
  'Ctrl+Shift+V': 'paste',
  'Ctrl+Shift+A': 'selectAll',
  'Ctrl+Shift+F': 'find',
  'Ctrl+Insert': 'copy',
  'Shift+Insert': 'paste',
};

const WINDOWS: Record<string, KeyBinding> = { ...LINUX, 'Ctrl+V': 'paste' };

/** What Option types with the clients' Meta shortcuts. With any other key it still types, as `@` and `ś` need. */
const OPTION_SYMBOLS: Record<string, string> = { π: 'p', '∫': 'b', ƒ: 'f', '∂': 'd', '†': 't' };

const bindingsOn = (platform: string) => (platform === 'darwin' ? MAC : platform === 'win32' ? WINDOWS : LINUX);

/** What Sentinel does with a key. Any other key is the program's. */
export function bindingFor(press: KeyPress, platform: string, hasSelection: boolean): KeyBinding | undefined {
  const meta = platform === 'darwin' && press.altKey ? OPTION_SYMBOLS[press.key] : undefined;
  if (meta) return { send: `\x1b${meta}` };
  // On a Cyrillic or Greek layout, shortcuts go by the key's position.
  const latin = /^[ -~]+$/.test(press.key) ? press.key : press.code.replace(/^Key/, '');
  const modifiers = [press.metaKey && 'Cmd', press.ctrlKey && 'Ctrl', press.altKey && 'Alt', press.shiftKey && 'Shift'];
  const chord = [...modifiers.filter(Boolean), latin.length === 1 ? latin.toUpperCase() : latin].join('+');
  if (platform === 'win32' && chord === 'Ctrl+C' && hasSelection) return 'copy';
  return bindingsOn(platform)[chord];
}

export function shortcutFor(action: TerminalAction, platform: string): string | undefined {
  const chord = Object.entries(bindingsOn(platform)).find(([, binding]) => binding === action)?.[0];
  return chord?.replace('Cmd+', '⌘');
}
