import { second } from '@core/view';
import { useEffect, useState } from 'react';
import { focusTerminal } from '../../pages/session/focus-terminal';
import type { RunProps } from '../../shell/slots';
import { useRun, useWorld } from '../../state/mirror';
import { useSettings } from '../../state/settings';
import { CompanionSprite } from './sprite/companion-sprite';
import { useMood } from './use-mood';

/** The terminal is usable by then, and a window that is only passed through never loads Pixi. */
const comesAliveAfter = 3 * second;

function useStaysInFront(runId: string): boolean {
  const isInFront = useWorld('frontRun') === runId;
  const [hasStayed, setHasStayed] = useState(false);
  useEffect(() => {
    if (!isInFront) return;
    const timer = setTimeout(() => setHasStayed(true), comesAliveAfter);
    return () => clearTimeout(timer);
  }, [isInFront]);
  return isInFront && hasStayed;
}

function Walker({ runId }: RunProps) {
  const { still, ...look } = useMood(useRun(runId, (run) => [run]) ?? []);
  const isAlive = useStaysInFront(runId);
  return (
    <div style={{ position: 'absolute', inset: 0 }}>
      <CompanionSprite {...look} still={still || !isAlive} roam onClick={focusTerminal} />
    </div>
  );
}

export const Lane = ({ runId }: RunProps) => useSettings()['ui.companion'] === 'window' && <Walker runId={runId} />;
