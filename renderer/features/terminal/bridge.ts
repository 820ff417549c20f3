export const bridge = window.sentinel.terminal;
