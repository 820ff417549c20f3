export const focusTerminal = (): void => document.querySelector<HTMLElement>('.xterm textarea')?.focus();
