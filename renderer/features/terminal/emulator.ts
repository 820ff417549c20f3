import { bindingFor, type TerminalAction, type TerminalConnection, windowsPtyOf } from '@core/view';
import '@xterm/xterm/css/xterm.css';
import { FitAddon } from '@xterm/addon-fit';
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';
import { xtermAppearance, type Appearance } from './appearance';
import { bridge } from './bridge';
import { acceptTransfers, allowRequestedCopies } from './clipboard';
import { connect } from './connection';
import { enableLinks } from './links';

export interface EmulatorEvents {
  onFind(): void;
  onZoom(delta: -1 | 0 | 1): void;
  onRefusal(reason: string): void;
}

/** The program redraws on every resize, so a drag must have rested this long first. */
const RESIZE_REST_MS = 150;
const RIGHT_BUTTON = 2;

/** An xterm in an element, attached to a run's terminal. */
export class Emulator {
  readonly xterm: Terminal;
  readonly #fit = new FitAddon();
  readonly #lifetime = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#fitSoon());
  readonly #connection: TerminalConnection;
  readonly #events: EmulatorEvents;
  #fitTimer?: number;

  constructor(element: HTMLElement, runId: string, appearance: Appearance, events: EmulatorEvents) {
    const { signal } = this.#lifetime;
    const xterm = new Terminal({
      ...xtermAppearance(appearance),
      scrollback: bridge.scrollback,
      allowProposedApi: true,
      macOptionClickForcesSelection: true,
      rescaleOverlappingGlyphs: true,
      windowsPty: windowsPtyOf(bridge.platform, bridge.release),
      logLevel: 'off',
    });
    this.xterm = xterm;
    this.#events = events;
    xterm.loadAddon(this.#fit);
    xterm.loadAddon(new Unicode11Addon());
    xterm.unicode.activeVersion = '11';
    xterm.open(element);
    this.#fit.fit();
    this.#connection = connect(xterm, runId);
    this.#connection.setTheme(appearance.theme);

    xterm.attachCustomKeyEventHandler((event) => !this.#handleKey(event));
    enableLinks(xterm, element, signal);
    acceptTransfers(xterm, element, signal, (reason) => events.onRefusal(reason));
    allowRequestedCopies(xterm, element, signal);
    // The right button opens the menu, so a program that tracks the mouse must not act on it too.
    element.addEventListener('mousedown', (event) => event.button === RIGHT_BUTTON && event.stopPropagation(), {
      capture: true,
      signal,
    });
    this.#resizes.observe(element);
    xterm.focus();
    this.#drawWithWebgl().catch(() => {
      // xterm goes on drawing with the DOM.
    });
  }

  setAppearance(appearance: Appearance): void {
    this.xterm.options = xtermAppearance(appearance);
    this.#connection.setTheme(appearance.theme);
    this.#fitSoon();
  }

  perform(action: TerminalAction): void {
    const actions: Record<TerminalAction, () => void> = {
      copy: () => this.xterm.hasSelection() && bridge.copy(this.xterm.getSelection()),
      paste: () => bridge.paste(),
      selectAll: () => this.xterm.selectAll(),
      find: () => this.#events.onFind(),
      zoomIn: () => this.#events.onZoom(1),
      zoomOut: () => this.#events.onZoom(-1),
      zoomReset: () => this.#events.onZoom(0),
    };
    actions[action]();
  }

  dispose(): void {
    this.#lifetime.abort();
    this.#resizes.disconnect();
    clearTimeout(this.#fitTimer);
    this.#connection.detach();
    this.xterm.dispose();
  }

  #handleKey(event: KeyboardEvent): boolean {
    if (event.type !== 'keydown' || event.isComposing) return false;
    const binding = bindingFor(event, bridge.platform, this.xterm.hasSelection());
    if (!binding) return false;
    event.preventDefault();
    event.stopPropagation();
    if (typeof binding === 'string') this.perform(binding);
    else this.xterm.input(binding.send);
    // Where Ctrl+C copies a selection, the next one must interrupt.
    if (binding === 'copy' && bridge.platform === 'win32') this.xterm.clearSelection();
    return true;
  }

  #fitSoon(): void {
    clearTimeout(this.#fitTimer);
    this.#fitTimer = window.setTimeout(() => this.xterm.element?.checkVisibility() && this.#fit.fit(), RESIZE_REST_MS);
  }

  async #drawWithWebgl(): Promise<void> {
    // WebGL in software is slower than the DOM.
    const probe = new OffscreenCanvas(1, 1).getContext('webgl2', { failIfMajorPerformanceCaveat: true });
    if (!probe) return;
    probe.getExtension('WEBGL_lose_context')?.loseContext();
    const { WebglAddon } = await import('@xterm/addon-webgl');
    if (this.#lifetime.signal.aborted) return;
    const webgl = new WebglAddon();
    webgl.onContextLoss(() => {
      webgl.dispose();
      this.#fitSoon();
    });
    this.xterm.loadAddon(webgl);
    this.#fitSoon();
  }
}
