import { t } from '@core/view';
import { WebLinksAddon } from '@xterm/addon-web-links';
import type { Terminal } from '@xterm/xterm';
import { bridge } from './bridge';

/** Web addresses and OSC 8 links open on a modifier-click. The tooltip shows where one really leads. */
export function enableLinks(xterm: Terminal, element: HTMLElement, signal: AbortSignal): void {
  const mac = bridge.platform === 'darwin';
  let hovered: string | undefined;
  const handler = {
    activate: () => {},
    hover(_event: MouseEvent, url: string) {
      hovered = url;
      element.title = t('{{key}}-click to open {{url}}', { key: mac ? '⌘' : 'Ctrl', url });
    },
    leave() {
      hovered = undefined;
      element.removeAttribute('title');
    },
  };
  xterm.options.linkHandler = handler;
  xterm.loadAddon(new WebLinksAddon(handler.activate, handler));

  // The click is taken before xterm reports it, or a program that tracks the mouse could open the link a second time.
  const openHovered = (event: MouseEvent) => {
    if (!hovered || event.button !== 0 || !(mac ? event.metaKey : event.ctrlKey)) return;
    event.preventDefault();
    event.stopPropagation();
    bridge.openLink(hovered);
  };
  element.addEventListener('mousedown', openHovered, { capture: true, signal });
}
