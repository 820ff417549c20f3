import { defaults, t } from '@core/view';
import { ChevronDown, Hand, PanelRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { TerminalView } from '../../features/terminal/terminal-view';
import { DemoMark } from '../../shell/demo-mark';
import { Isolated, Slot } from '../../shell/slot';
import { load, type RunProps, sections } from '../../shell/slots';
import { call } from '../../state/call';
import { useIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { useSettings, useTheme } from '../../state/settings';
import { Button, IconButton } from '../../ui/button';
import { BandItem } from '../../ui/figures';
import { Band } from './band';
import { Ended } from './ended';
import { focusTerminal } from './focus-terminal';
import { closePanel, openPanel, usePanel } from './panel-state';
import { RunBar } from './run-bar';
import { RunMenu } from './run-menu';
import styles from './session.module.css';

const Panel = load(() => import('../control-room/panel'), 'Panel');
const Inbox = load(() => import('../../features/inbox/inbox'), 'Inbox');
const EndRunDialog = load(() => import('./end-run-dialog'), 'EndRunDialog');

function Terminal({ runId }: RunProps) {
  const { 'terminal.font': font, 'terminal.fontSize': size } = useSettings();
  const theme = useTheme();

  function zoom(delta: number) {
    const value = delta === 0 ? defaults['terminal.fontSize'] : size + delta;
    // Past the smallest or largest size there is nothing to do, and nothing to say.
    call('settings.set', { key: 'terminal.fontSize', value }).catch(() => {});
  }

  return <TerminalView runId={runId} theme={theme} fontFamily={font} fontSize={size} onZoom={zoom} />;
}

export function SessionPage({ runId = '' }: Partial<RunProps>) {
  const band = useSettings()['ui.band'];
  const run = useRun(runId, ({ id, project, inbox, summary }) =>
    inbox.items.length > 0 ? { id, project, inbox, summary } : undefined,
  );
  const panel = usePanel();
  const [ending, setEnding] = useState(false);
  // Cards that were put away stay away until another arrives.
  const [putAway, setPutAway] = useState<string[]>([]);
  const waiting = run?.inbox.items.map(({ id, askedAt }) => `${id} ${askedAt}`) ?? [];
  const showsCards = waiting.some((card) => !putAway.includes(card));
  const toggleCards = () => setPutAway(showsCards ? waiting : []);

  const cards = useRef<HTMLDivElement>(null);

  // An answered card takes the focus with it when it goes.
  useEffect(() => {
    if (document.activeElement === document.body) focusTerminal();
  }, [waiting.length, showsCards]);

  useIntent((intent) => {
    const [name, part] = intent.split(':');
    if (name === 'end-run') setEnding(true);
    if (name === 'cards') {
      setPutAway([]);
      setTimeout(() => cards.current?.focus());
    }
    if (name !== 'panel') return;
    openPanel(sections.find((known) => known === part));
  });

  const buttons = (
    <>
      {waiting.length > 0 && (
        <BandItem label={t('Waiting for you')} icon={Hand} tone="warning" onClick={toggleCards}>
          {waiting.length}
        </BandItem>
      )}
      <RunMenu runId={runId} />
      <Button
        size="small"
        variant="ghost"
        icon={PanelRight}
        aria-label={t('Control Room')}
        aria-expanded={panel.open}
        onClick={panel.open ? closePanel : () => openPanel()}
      >
        <span className={styles.roomy}>{t('Control Room')}</span>
      </Button>
    </>
  );

  return (
    <div className={styles.session}>
      {band === 'full' && <RunBar runId={runId} />}
      <div className={styles.workspace}>
        <main className={styles.stage}>
          <div className={styles.screen}>
            <Terminal runId={runId} />
            <div className={styles.floating}>
              <Slot name="banners" props={{ runId }} />
            </div>
            <Ended runId={runId} />
            {band === 'off' && (
              <div className={styles.corner} data-captions="hidden">
                <DemoMark />
                {buttons}
              </div>
            )}
          </div>
          <div ref={cards} className={styles.cards} tabIndex={-1}>
            <Isolated>
              {run && showsCards && (
                <Inbox
                  runs={[run]}
                  corner={() => (
                    <IconButton size="small" icon={ChevronDown} label={t('Put away for now')} onClick={toggleCards} />
                  )}
                />
              )}
            </Isolated>
          </div>
        </main>
        {panel.open && (
          <div className={styles.dock}>
            <Isolated>
              <Panel runId={runId} section={panel.section} onSection={openPanel} onClose={closePanel} />
            </Isolated>
          </div>
        )}
      </div>
      {band !== 'off' && (
        <Band runId={runId} compact={band === 'compact'}>
          {buttons}
        </Band>
      )}
      <Isolated>{ending && <EndRunDialog runId={runId} onClose={() => setEnding(false)} />}</Isolated>
    </div>
  );
}
