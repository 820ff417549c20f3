import { app } from 'electron';
import type { WindowKind } from './specs';
import type { Windows } from './windows';

/** Popovers, cards and the companion belong to a menu-bar app; only a full window earns a Dock icon. */
export const activationPolicy = (open: readonly WindowKind[]): 'regular' | 'accessory' =>
  open.includes('document') ? 'regular' : 'accessory';

/** For macOS. Unlike `dock.hide()`, a change of policy is not ignored within a second of the last. */
export function manageDockIcon(windows: Windows): void {
  const apply = () => app.setActivationPolicy(activationPolicy(windows.all().map(({ spec }) => spec.kind)));
  windows.on('opened', apply).on('closed', apply);
  apply();
}
