import { classify } from '@core/classify';
import { ruleOn } from '@core/features/guard/permit/ruling';
import type { ClassifiedCall } from '@core/run/agent/events';
import { z } from 'zod';
import { placeOf } from '../agents/place';
import { lostWith } from './permit';
import type { Service } from './service';

export const guardService: Service = (host) => {
  const input = z.object({ runId: z.string(), command: z.string() });
  host.commands.add('guard.try', { input }, async ({ runId, command }) => {
    const run = host.runs.get(runId);
    const { state, settings } = run;
    const place = placeOf(state.process.root ?? state.project, await host.environment, host.store.home);
    const action = { kind: 'shell', dialect: 'bash', command, background: false } as const;
    const sandboxed = state.permit.terms !== undefined && !state.permit.lack;
    const call: ClassifiedCall = {
      id: '',
      tool: 'Bash',
      action,
      summary: command,
      fingerprint: '',
      cwd: place.cwd,
      classification: classify(action, place, settings['permissions.rules']),
      client: { sandboxed, asksToLeave: false, reserved: false },
    };
    const rule = (lost?: string[]) =>
      ruleOn(call, { grants: state.guard.grants, lost }, { run: state, settings, world: host.world.state });
    const ruling = rule();
    return ruling.kind === 'assess' ? rule(await lostWith(ruling.targets, run, host)) : ruling;
  });
};
