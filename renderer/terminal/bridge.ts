import type { TerminalBridge } from '@core/terminal/bridge';

export const bridge = (window as unknown as { sentinel: { terminal: TerminalBridge } }).sentinel.terminal;
