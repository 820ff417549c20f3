import type { Context, Feature } from '../../engine/types';
import { english, phrase } from '../../phrase';
import { nobodyToApprovePlan, nobodyToAsk, questionsFiled } from '../../prompts/guard';
import type { ToolCall } from '../../run/agent/tool-call';
import { type CallRequest, undecidedCalls } from '../../run/calls/requests';
import { refuse } from '../../run/calls/verdicts';
import { dialogTopic as topic } from '../../run/dialogs/feature';
import { ask } from '../../run/inbox/feature';
import { sameWords } from '../../run/milestones/same-words';
import { hasSentinelTools } from '../../run/process/refusals';
import { asRequested } from './judge';

declare module '../../engine/types' {
  interface Slices {
    dialogCalls: object;
  }
}

const maxDecisions = 50;
/** How the client has a model mark the option that it would pick. */
const advice = /\s*\(recommended\)$/i;

/** A prompt that takes more than yes or no, and so only the terminal can answer. */
export const isDialog = ({ action, tool }: ToolCall): boolean => action.kind === 'question' || tool === 'ExitPlanMode';

/** Leaves a dialog's questions as decisions, and returns their ids. One that is open already is not asked twice. */
function fileQuestions({ action }: ToolCall, given: ToolCall['client'], ctx: Context): string[] {
  const open = ctx.run.inbox.items.filter(({ kind }) => kind === 'decision');
  const questions =
    given?.questions ?? (action.kind === 'question' && action.text ? [{ text: action.text, options: [] }] : []);
  if (open.length + questions.length > maxDecisions) return [];
  return questions.map(({ text, options }) => {
    const known = open.find(({ title }) => sameWords(english(title), text));
    if (known) return known.id;
    const id = `q${ctx.newId()}`;
    const recommended = options.find((option) => advice.test(option))?.replace(advice, '');
    const choices = options.map((option) => option.replace(advice, ''));
    ctx.emit({ type: 'decision.request', decision: { id, question: text, options: choices, recommended } });
    return id;
  });
}

function turnAway(request: CallRequest, ctx: Context): void {
  const { gate, call } = request;
  const away = { category: 'question', reason: phrase('You were away') } as const;
  const hasTools = hasSentinelTools(ctx.run);
  // Only the user can end plan mode.
  if (call.tool === 'EnterPlanMode') return refuse(ctx, request, { ...away, told: nobodyToApprovePlan(hasTools) });
  const ids = fileQuestions(call, asRequested(call, ctx.run).client, ctx);
  if (ids.length === 0) return refuse(ctx, request, { ...away, told: nobodyToAsk(hasTools) });
  ctx.emit({ type: 'gate.deny', gate, reason: questionsFiled(ids) });
}

/** The agent does not say when its prompt is answered in the terminal; only what happens next shows it. */
function abandonPrompts(ctx: Context, isOver: (call: ToolCall) => boolean): void {
  for (const { type, gate, call } of undecidedCalls(ctx.run)) {
    if (type === 'permission.requested' && isOver(call)) ctx.emit({ type: 'gate.abandon', gate });
  }
}

/** Follows the calls that open a dialog: points the user to those in the terminal, and stops waiting for those gone. */
export const dialogCalls: Feature<'dialogCalls'> = {
  name: 'dialogCalls',
  initial: {},
  on: {
    'permission.requested'(_state, { gate, call }, ctx) {
      if (!isDialog(call)) return;
      const { action } = call;
      ctx.emit({ type: 'gate.hold', gate, by: topic });
      const words =
        action.kind === 'question'
          ? { title: phrase('The agent has a question'), quote: { text: action.text } }
          : { title: phrase('A plan waits for your approval') };
      const detail = phrase("Answer it in the run's terminal.");
      ask(ctx, { id: gate, topic, kind: 'attention', ...words, detail, options: [], gate });
    },
    'tool.finished': (_state, { call }, ctx) => abandonPrompts(ctx, ({ id }) => id === call.id),
    'tools.settled': (_state, event, ctx) => abandonPrompts(ctx, ({ subagentId }) => subagentId === event.subagentId),
    'subagent.stopped': (_state, { id }, ctx) => abandonPrompts(ctx, ({ subagentId }) => subagentId === id),
    'turn.ended': (_state, _event, ctx) => abandonPrompts(ctx, ({ subagentId }) => !subagentId),
  },
  settle(_state, ctx) {
    if (!ctx.world.away) return;
    const request = undecidedCalls(ctx.run).find(
      ({ call }) => call.action.kind === 'question' || call.tool === 'EnterPlanMode',
    );
    if (request) turnAway(request, ctx);
  },
};
