export type TerminalTheme = 'light' | 'dark';

/** The window draws with these, and the mirror reports them to a program that asks which theme suits it. */
export const TERMINAL_COLOURS = {
  dark: { foreground: '#e2e4ea', background: '#0e0f13' },
  light: { foreground: '#1f2229', background: '#fcfcfd' },
} satisfies Record<TerminalTheme, { foreground: string; background: string }>;
