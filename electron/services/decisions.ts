import { chosenOption } from '@core/features/decisions/choice';
import { optionId, ownWords } from '@core/features/decisions/feature';
import { phrase, Refusal } from '@core/phrase';
import { decisionFiled, decisionTool } from '@core/prompts/missions';
import { maxTextLength } from '@core/run/inbox/feature';
import { sameWords } from '@core/run/milestones/same-words';
import { z } from 'zod';
import type { AgentTool } from '../host/agent-tool';
import type { Host } from '../host/host';
import type { Service } from './service';

const request = z.object({
  question: z.string().trim().min(1).max(2000),
  options: z.array(z.string().trim().max(500)).max(12).optional(),
  context: z.string().trim().max(8000).optional().describe('What the user must know to decide'),
  recommended: z
    .union([z.string().trim().max(500), z.number()])
    .optional()
    .describe('The option that you would pick'),
});

const answering = z.object({ id: z.string(), answer: z.string().trim().max(maxTextLength) });

function requestTool(host: Host): AgentTool<typeof request> {
  // Ids are never reused, so an answer that is typed late cannot land on another question.
  const counter = host.store.document('decisions', z.object({ last: z.int() }), { last: 0 });
  return {
    name: 'decision_request',
    description: decisionTool,
    input: request,
    call({ question, context, ...given }, run) {
      const known = run.state.decisions.open.find((open) => sameWords(open.question, question));
      if (known) return decisionFiled(known.id);
      const options = [...new Set(given.options)].filter(Boolean);
      const advice = given.recommended?.toString();
      const recommended = advice && (options[chosenOption(options, advice)] ?? advice);
      counter.save({ last: counter.value.last + 1 });
      const id = `d${counter.value.last}`;
      run.dispatch({ type: 'decision.request', decision: { id, question, options, context, recommended } });
      return decisionFiled(id);
    },
  };
}

export const decisionsService: Service = (host) => {
  host.tools.push(requestTool(host));
  // An agent can run the CLI, so this reaches only decisions, never the rest of the inbox.
  host.commands.add('decision.answer', { input: answering, cli: true }, ({ id, answer }) => {
    for (const run of host.runs.list()) {
      const decision = run.state.decisions.open.find((open) => sameWords(open.id, id) || sameWords(open.id, `d${id}`));
      if (!decision) continue;
      const index = chosenOption(decision.options, answer);
      run.dispatch({
        type: 'inbox.answer',
        itemId: decision.id,
        option: index < 0 ? ownWords : optionId(index),
        text: answer,
      });
      return decision.options[index] ?? answer;
    }
    throw new Refusal(phrase('No open decision has the id {{id}}. "sentinel decisions" lists them.', { id }));
  });
};
