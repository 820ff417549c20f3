import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { milestoneList, milestonesSaved, milestonesTool, objectiveKept } from '@core/prompts/missions';
import { maxTextLength } from '@core/run/inbox/feature';
import { maxSteps } from '@core/run/milestones/feature';
import { z } from 'zod';
import type { AgentTool } from '../host/agent-tool';
import type { Service } from './service';

const step = z.object({
  id: z.coerce.string<string>().trim().max(40).nullish(),
  title: z.string().optional(),
  status: z.string().optional().describe('todo, doing, verifying, blocked, done or dropped'),
});

const input = z.object({
  objective: z.string().trim().max(maxTextLength).optional(),
  replaceObjective: z.boolean().optional().describe('Only when the user has changed the objective'),
  steps: z.array(step).max(maxSteps).optional(),
});

const tool: AgentTool<typeof input> = {
  name: 'milestones',
  description: milestonesTool,
  input,
  call({ steps, ...rest }, run) {
    const before = run.state.milestones.steps;
    run.dispatch({
      type: 'milestones.update',
      ...rest,
      steps: steps?.map((one) => ({ ...one, id: one.id || undefined })),
    });
    const wasKept = rest.objective && rest.objective !== run.state.turn.objective;
    const isReading = !steps?.length && !rest.objective;
    return [
      isReading ? milestoneList(run.state) : milestonesSaved(before, run.state.milestones.steps),
      ...(wasKept ? [objectiveKept] : []),
    ].join('\n\n');
  },
};

function fileStamp(path: string): string {
  try {
    const { size, mtimeMs } = statSync(path);
    return `${size}:${mtimeMs}`;
  } catch {
    return 'gone';
  }
}

const stampOf = (files: string[]): string =>
  createHash('sha256').update(files.map(fileStamp).join()).digest('base64url').slice(0, 12);

export const milestonesService: Service = (host) => {
  host.tools.push(tool);
  host.effects.handle('files.stamp', ({ steps }, run) =>
    run.dispatch({ type: 'files.stamped', stamps: steps.map(({ id, files }) => ({ id, stamp: stampOf(files) })) }),
  );
};
