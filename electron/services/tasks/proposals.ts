import { addTask, twinOf } from '@core/app/tasks/backlog';
import { maxTaskLength } from '@core/app/tasks/types';
import { phrase, Refusal } from '@core/phrase';
import { proposalFiled, proposalTool } from '@core/prompts/tasks';
import { z } from 'zod';
import type { AgentTool } from '../../host/agent-tool';
import type { Desk } from './desk';
import { originOf } from './repository';

/** Of one run, and not yet accepted. */
const maxProposals = 20;

const proposal = z.object({
  text: z.string().max(maxTaskLength).describe('A title on the first line, then all that is needed to do the work'),
});

export const proposeTool = (desk: Desk): AgentTool<typeof proposal> => ({
  name: 'task_propose',
  description: proposalTool,
  input: proposal,
  async call({ text }, { id, state }) {
    const own = desk.backlog.tasks.find(({ runId }) => runId === id);
    const { project, checkout, target } = own ?? (await originOf(desk.host.git, state.project));
    const known = twinOf(desk.backlog, project, text);
    if (known) return proposalFiled(known.id);
    const open = desk.backlog.tasks.filter(({ proposedBy, stage }) => proposedBy === id && stage === 'queued');
    if (open.length >= maxProposals) {
      throw new Refusal(phrase('{{n}} proposals of this run already wait for the user.', { n: maxProposals }));
    }
    desk.save(addTask(desk.backlog, { project, checkout, target, text, proposedBy: id }, Date.now()));
    return proposalFiled(`t${desk.backlog.lastNumber}`);
  },
});
