import type { WindowName } from '@core/app/desktop';
import { type BrowserWindow, type Rectangle, screen, type Size } from 'electron';
import { z } from 'zod';
import type { Host } from '../../host/host';
import { coalesce } from '../../system/coalesce';
import { atRightEdge, cascade, centred, keepInside } from './placement';

const place = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximized: z.boolean(),
});
type Place = z.infer<typeof place>;

/** A drag reports every pixel; the file is written about once for it. */
const saveDelayMs = 1000;

/** Others start in the centre. A card keeps out of the corners, where trays and notifications are. */
const rightEdgeLevels: Partial<Record<WindowName, 'middle' | 'bottom'>> = { card: 'middle', pet: 'bottom' };

export const areaAtPointer = (): Rectangle => screen.getDisplayNearestPoint(screen.getCursorScreenPoint()).workArea;

/** Where each kind of window was last. All sessions share one place. */
export class Places {
  readonly #document;

  constructor(private readonly host: Host) {
    this.#document = host.store.document('windows', z.record(z.string(), place), {});
  }

  /** On a screen that is there now, whichever ones were there before. */
  recall(name: WindowName, size: Size, siblings: Rectangle[]): Place {
    const level = rightEdgeLevels[name];
    const { bounds, maximized } = this.#document.value[name] ?? {
      bounds: level ? atRightEdge(size, areaAtPointer(), level) : centred(size, areaAtPointer()),
      maximized: false,
    };
    return { bounds: keepInside(cascade(bounds, siblings), screen.getDisplayMatching(bounds).workArea), maximized };
  }

  remember(name: WindowName, window: BrowserWindow): void {
    let unsaved = false;
    const save = () => {
      if (!unsaved || window.isDestroyed()) return;
      unsaved = false;
      const now = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
      try {
        this.#document.save({ ...this.#document.value, [name]: now });
      } catch (error) {
        this.host.log.error("A window's place was not saved", error);
      }
    };
    const saveSoon = coalesce(saveDelayMs, save);
    const moved = () => {
      unsaved = true;
      saveSoon();
    };
    window.on('move', moved).on('resize', moved).on('close', save);
  }
}
