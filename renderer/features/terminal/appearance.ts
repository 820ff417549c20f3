import { TERMINAL_COLOURS, type TerminalTheme } from '@core/view';
import '@fontsource-variable/jetbrains-mono/index.css';
import '@fontsource/noto-sans-symbols-2/symbols-400.css';
import type { ITerminalOptions, ITheme } from '@xterm/xterm';

export interface Appearance {
  /** A font the user has installed. Empty for the bundled one, which also stands in for a missing one. */
  fontFamily: string;
  fontSize: number;
  theme: TerminalTheme;
}

const TEXT_FONT = '"JetBrains Mono Variable"';
const SYMBOL_FONT = '"Noto Sans Symbols 2"';
/** Ahead of the symbols, because their box-drawing and arrows are a cell wide. */
const SYSTEM_FONTS = 'Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono"';

const PALETTES: Record<TerminalTheme, ITheme> = {
  dark: {
    selectionBackground: '#7c8cf855',
    black: '#23262f',
    red: '#f2777a',
    green: '#6fcf97',
    yellow: '#e9c46a',
    blue: '#76a9fa',
    magenta: '#c79bf2',
    cyan: '#62cfdc',
    white: '#c9ccd6',
    brightBlack: '#7b8194',
    brightRed: '#ff9a9c',
    brightGreen: '#94e4b4',
    brightYellow: '#f5d98f',
    brightBlue: '#9ec3ff',
    brightMagenta: '#dbb9fb',
    brightCyan: '#8ee3ec',
    brightWhite: '#f6f7fa',
  },
  light: {
    selectionBackground: '#5563de38',
    black: '#1f2229',
    red: '#bf2f38',
    green: '#17773f',
    yellow: '#8a6100',
    blue: '#215ccb',
    magenta: '#8a3fc0',
    cyan: '#0d7383',
    white: '#b4b8c4',
    brightBlack: '#666c7c',
    brightRed: '#d5424b',
    brightGreen: '#1f8a4c',
    brightYellow: '#9e7100',
    brightBlue: '#3470e0',
    brightMagenta: '#9d53d2',
    brightCyan: '#128496',
    brightWhite: '#ffffff',
  },
};

export function xtermAppearance({ fontFamily, fontSize, theme }: Appearance): ITerminalOptions {
  const colours = TERMINAL_COLOURS[theme];
  const chosen = fontFamily
    .split(',')
    .map((name) => name.replace(/["'\\;{}]/g, '').trim())
    .filter(Boolean)
    .map((name) => (name === 'monospace' ? name : `"${name}"`));
  return {
    fontFamily: [...chosen, TEXT_FONT, SYSTEM_FONTS, SYMBOL_FONT, 'monospace'].join(', '),
    fontSize,
    theme: { ...PALETTES[theme], ...colours, cursor: colours.foreground, cursorAccent: colours.background },
    // A client set to its dark theme prints near-white text, which a light window must darken.
    minimumContrastRatio: theme === 'light' ? 4.5 : 1,
  };
}

/** xterm measures its cells and caches its glyphs once, so the fonts come first. */
export const loadFonts = () =>
  Promise.allSettled([document.fonts.load(`1em ${TEXT_FONT}`), document.fonts.load(`1em ${SYMBOL_FONT}`, '⏺')]);
