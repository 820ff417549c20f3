import { t } from '@core/i18n';
import { WebLinksAddon } from '@xterm/addon-web-links';
import type { Terminal } from '@xterm/xterm';
import { bridge } from './bridge';

/** Web addresses and OSC 8 links open on a modifier-click. The tooltip shows where one really leads. */
export function enableLinks(xterm: Terminal, element: HTMLElement): void {
  const mac = bridge.platform === 'darwin';
  const handler = {
    activate(event: MouseEvent, url: string) {
      if (event.button === 0 && (mac ? event.metaKey : event.ctrlKey)) bridge.openLink(url);
    },
    hover(_event: MouseEvent, url: string) {
      element.title = t('{{key}}-click to open {{url}}', { key: mac ? '⌘' : 'Ctrl', url });
    },
    leave: () => element.removeAttribute('title'),
  };
  xterm.options.linkHandler = handler;
  xterm.loadAddon(new WebLinksAddon((event, url) => handler.activate(event, url), handler));
}
