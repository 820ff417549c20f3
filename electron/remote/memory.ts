import type { Phrase } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../host/host';

const ofOneHost = z.object({
  outOfReachSince: z.number().optional(),
  /** The acts whose fate is not known yet, in words, by the ids of their requests. */
  unsettled: z.record(z.string(), z.custom<Phrase>()),
});
type Remembered = z.output<typeof ofOneHost>;

/** What the desktop must still know of a link after a restart. */
export interface LinkMemory {
  readonly value: Remembered;
  /** Says whether it is on the disk too. */
  change(change: Partial<Remembered>): boolean;
}

export function linkMemories({ store, log }: Host): { of: (name: string) => LinkMemory; forget(name: string): void } {
  const document = store.document('host-links', z.object({ hosts: z.record(z.string(), ofOneHost) }), { hosts: {} });
  const hosts = new Map(Object.entries(document.value.hosts));
  const read = (name: string): Remembered => hosts.get(name) ?? { unsettled: {} };

  function save(): boolean {
    try {
      document.save({ hosts: Object.fromEntries(hosts) });
      return true;
    } catch (error) {
      // A full disk here must not keep an answer from a host.
      log.error('Could not save the state of a link', error);
      return false;
    }
  }

  return {
    of: (name) => ({
      get value() {
        return read(name);
      },
      change(change) {
        hosts.set(name, { ...read(name), ...change });
        return save();
      },
    }),
    forget(name) {
      if (hosts.delete(name)) save();
    },
  };
}
