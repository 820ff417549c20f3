import { z } from 'zod';
import type { Service } from './service';

/** Reads times out of words. The date library loads when it is first needed. */
export const serveWatchers: Service = ({ commands, effects }) => {
  commands.add('watcher.read', { input: z.object({ words: z.array(z.string()) }), cli: true }, async ({ words }) => {
    const { readWatch } = await import('@core/features/watchers/when');
    return readWatch(words, Date.now());
  });

  effects.handle('limit.findReset', async ({ message }, run) => {
    const { resetTimeIn } = await import('@core/features/limits/reset-time');
    const at = resetTimeIn(message, Date.now());
    if (at !== undefined) run.dispatch({ type: 'limit.resetFound', at });
  });
};
