import { t, TERMINAL_COLOURS } from '@core/view';
import './terminal.css';
import { X } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { loadFonts, type Appearance } from './appearance';
import { Emulator } from './emulator';
import { SearchBar } from './search-bar';
import { TerminalMenu } from './terminal-menu';

interface TerminalViewProps extends Appearance {
  runId: string;
  /** Larger, smaller, or 0 for the default size. */
  onZoom: (delta: -1 | 0 | 1) => void;
}

/** A run's terminal. It fills its parent, which must have a height. */
export function TerminalView({ runId, fontFamily, fontSize, theme, onZoom }: TerminalViewProps) {
  const screen = useRef<HTMLDivElement>(null);
  const [emulator, setEmulator] = useState<Emulator>();
  const [searchRequests, setSearchRequests] = useState(0);
  const [refusal, setRefusal] = useState('');

  const zoom = useEffectEvent(onZoom);
  const open = useEffectEvent(
    (element: HTMLElement) =>
      new Emulator(
        element,
        runId,
        { fontFamily, fontSize, theme },
        { onZoom: (delta) => zoom(delta), onFind: () => setSearchRequests((n) => n + 1), onRefusal: setRefusal },
      ),
  );

  useEffect(() => {
    let opened: Emulator | undefined;
    let wanted = true;
    void loadFonts().then(() => {
      if (!wanted || !screen.current) return;
      opened = open(screen.current);
      setEmulator(opened);
    });
    return () => {
      wanted = false;
      opened?.dispose();
      setEmulator(undefined);
    };
  }, [runId]);

  useEffect(() => emulator?.setAppearance({ fontFamily, fontSize, theme }), [emulator, fontFamily, fontSize, theme]);

  function closeOverlays() {
    setSearchRequests(0);
    setRefusal('');
    emulator?.xterm.focus();
  }

  return (
    <div className="terminal-view" style={{ background: TERMINAL_COLOURS[theme].background }}>
      <TerminalMenu emulator={emulator}>
        <div className="terminal-screen" ref={screen} />
      </TerminalMenu>
      {emulator && searchRequests > 0 && (
        <SearchBar xterm={emulator.xterm} request={searchRequests} onClose={closeOverlays} />
      )}
      {refusal && (
        <div className="terminal-refusal" role="alert">
          {refusal}
          <button type="button" aria-label={t('Close')} onClick={closeOverlays}>
            <X size={15} />
          </button>
        </div>
      )}
    </div>
  );
}
