import { classify } from '@core/classify';
import { judgeFindings } from '@core/features/guard/judge';
import { z } from 'zod';
import { placeOf } from '../agents/place';
import type { Service } from './service';

export const guardService: Service = (host) => {
  const input = z.object({ runId: z.string(), command: z.string() });
  host.commands.add('guard.try', { input }, async ({ runId, command }) => {
    const { state, settings } = host.runs.get(runId);
    const place = placeOf(state.process.root ?? state.project, await host.environment, host.store.home);
    const action = { kind: 'shell', dialect: 'bash', command, background: false } as const;
    return judgeFindings(classify(action, place, settings['permissions.rules']), settings, state.guard.grants) ?? null;
  });
};
