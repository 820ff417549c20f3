import type { WindowName } from '@core/app/desktop';
import { type Phrase, phrase } from '@core/phrase';
import type { BrowserWindowConstructorOptions, Size } from 'electron';

export type WindowKind = 'document' | 'popover' | 'floating' | 'ornament';

export interface WindowSpec {
  kind: WindowKind;
  title: Phrase;
  size: Size;
  least?: Size;
}

const size = (width: number, height: number): Size => ({ width, height });

const specs: Record<WindowName, WindowSpec> = {
  home: { kind: 'document', title: phrase('Home'), size: size(1180, 780), least: size(760, 480) },
  dashboard: { kind: 'popover', title: phrase('Runs'), size: size(460, 740), least: size(380, 420) },
  session: { kind: 'document', title: phrase('Run'), size: size(1180, 816), least: size(560, 360) },
  'new-session': { kind: 'document', title: phrase('New run'), size: size(580, 680), least: size(440, 480) },
  card: { kind: 'floating', title: phrase('Needs you'), size: size(480, 360), least: size(380, 240) },
  'quick-add': { kind: 'floating', title: phrase('Add to a queue'), size: size(560, 300), least: size(420, 220) },
  pet: { kind: 'ornament', title: phrase('Companion'), size: size(180, 180) },
};

export function specFor(name: WindowName, platform: NodeJS.Platform): WindowSpec {
  const spec = specs[name];
  // A Linux tray tells neither where its icon is nor, dependably, that it was clicked.
  return spec.kind === 'popover' && platform === 'linux' ? { ...spec, kind: 'document' } : spec;
}

const onTop = { alwaysOnTop: true, minimizable: false, maximizable: false, fullscreenable: false };
const bare = { ...onTop, frame: false, resizable: false, skipTaskbar: true };

export const optionsByKind: Record<WindowKind, BrowserWindowConstructorOptions> = {
  document: {},
  popover: { ...bare, movable: false },
  floating: onTop,
  ornament: { ...bare, transparent: true, hasShadow: false, backgroundColor: '#00000000' },
};

/** What shows until the page paints. The same as the pages' own background, so that nothing flashes. */
export const backgroundColour = (dark: boolean): string => (dark ? '#0e0f13' : '#fcfcfd');
