import { phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../host/host';

/** What the desktop gives the app's host: windows and quitting. */
export function standInForDesktop({ commands }: Host, quit: () => void): void {
  commands.addUntyped('window.show', { input: z.object({ name: z.string() }), cli: true }, (_input, caller) => {
    if (caller.via === 'cli')
      throw new Refusal(phrase('"sentinel serve" has no windows. Add it as a host in the app.'));
  });
  // The caller gets its answer first.
  commands.add('app.quit', { input: z.object({}), cli: true }, () => void setImmediate(quit));
}
