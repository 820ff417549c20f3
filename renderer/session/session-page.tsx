import type { RunProps } from '../app/slots';
import { useSettings, useTheme } from '../state/settings';
import { TerminalView } from '../terminal/terminal-view';

export function SessionPage({ runId = '' }: Partial<RunProps>) {
  const settings = useSettings();
  const theme = useTheme();
  return (
    <TerminalView
      runId={runId}
      theme={theme}
      fontFamily={settings['terminal.font']}
      fontSize={settings['terminal.fontSize']}
      onZoom={() => {}}
    />
  );
}
