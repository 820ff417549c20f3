import { petScale } from '@core/app/companion/pet';
import { type BrowserWindow, screen } from 'electron';
import { z } from 'zod';
import { frameSize } from '../../assets/companion/atlas.json';
import type { Host } from '../host/host';
import { keepInside } from './windows/placement';
import type { Windows } from './windows/windows';

/** Leaves only the companion's frame, at the bottom of its window, to be seen and clicked. */
function trim(window: BrowserWindow): void {
  const [width, height] = [frameSize.width * petScale, frameSize.height * petScale];
  const whole = window.getBounds();
  if (process.platform === 'darwin') window.setBounds({ width, height });
  else window.setShape([{ x: Math.round((whole.width - width) / 2), y: whole.height - height, width, height }]);
}

export function keepPet(host: Host, windows: Windows): void {
  function followSetting(): void {
    if (host.settings.for()['ui.companion'] !== 'desktop') windows.close('pet');
    else if (!windows.find('pet')) windows.show({ name: 'pet' });
  }

  windows.on('opened', ({ name, runId, native }) => {
    if (name === 'pet') trim(native);
    if (name !== 'session' || !runId) return;
    const comeToFront = () => host.world.set('frontRun', runId);
    native.on('focus', comeToFront);
    comeToFront();
  });
  host.settings.on('changed', followSetting);
  followSetting();

  const coordinate = z.int().min(-100_000).max(100_000);
  host.commands.add('pet.move', { input: z.object({ x: coordinate, y: coordinate }) }, (point) => {
    const native = windows.find('pet')?.native;
    if (!native) return;
    const wanted = { ...native.getBounds(), ...point };
    const { x, y } = keepInside(wanted, screen.getDisplayMatching(wanted).workArea);
    native.setPosition(x, y);
  });
}
