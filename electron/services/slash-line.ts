import { z } from 'zod';
import type { Service } from './service';

const input = z.object({ runId: z.string(), line: z.string(), env: z.record(z.string(), z.string().optional()) });

export const serveSlashLine: Service = ({ commands, runs, store }) => {
  commands.add('slash.run', { input }, async ({ runId, line, env }) => {
    const { runSlashLine } = await import('../cli/slash-line');
    const place = { cwd: runs.get(runId).state.project, env: { ...env, SENTINEL_RUN: runId }, home: store.home };
    return runSlashLine(line, { call: commands.as({ via: 'cli' }), ...place });
  });
};
