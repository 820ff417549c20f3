import { isDeepStrictEqual } from 'node:util';
import { undone, undoOf, withValues } from '@core/settings/undo';
import { z } from 'zod';
import type { Host } from '../host/host';
import { layerOf, withLayer } from '../store/stored-settings';

const scopes = z.record(z.string(), z.record(z.string(), z.unknown()));
const undo = z.record(z.string(), z.object({ before: z.unknown().optional(), after: z.unknown().optional() }));
const stored = z.object({ scopes, undos: z.record(z.string(), undo) });

/** Lays the desktop's settings over this host's own, which come back where the desktop unsets one. */
export function followDesktopSettings({ commands, settings, store }: Host): void {
  const document = store.document('desktop-settings', stored, { scopes: {}, undos: {} });
  commands.addUntyped('settings.follow', { input: z.object({ scopes }) }, ({ scopes: wanted }) => {
    if (isDeepStrictEqual(wanted, document.value.scopes)) return;
    const undos: z.output<typeof stored>['undos'] = {};
    // In one change, so that no run meets a moment without its limits.
    settings.update((before) =>
      Object.keys({ ...document.value.undos, ...wanted }).reduce((file, scope) => {
        const project = scope === 'all' ? undefined : scope;
        const [own, values = {}] = [undone(layerOf(file, project), document.value.undos[scope]), wanted[scope]];
        undos[scope] = undoOf(own, values);
        return withLayer(file, project, withValues(own, values));
      }, before),
    );
    document.save({ scopes: wanted, undos });
  });
}
