import { phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../host/host';

/** What the desktop gives the app's host: windows, quitting, and the rule of who may pair a phone. */
export function standInForDesktop({ commands }: Host, quit: () => void): void {
  commands.addUntyped('window.show', { input: z.object({ name: z.string() }), cli: true }, (_input, caller) => {
    if (caller.via === 'cli')
      throw new Refusal(phrase('"sentinel serve" has no windows. Add it as a host in the app.'));
  });
  // The caller gets its answer first.
  commands.add('app.quit', { input: z.object({}), cli: true }, () => void setImmediate(quit));

  // Whoever pairs a phone can approve, and here nobody would see the warning that the app shows.
  commands.intercept(({ name, caller }, next) => {
    if (name !== 'phone.pair' || caller.via !== 'cli' || caller.hasKey) return next();
    throw new Refusal(
      phrase('Pair with "sentinel phone pair --host NAME" on your desktop, or start "sentinel serve --pair-phone".'),
    );
  });
}
