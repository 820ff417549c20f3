import type { Context, Feature, Run } from '../../engine/types';
import { formatTokens, formatUsd, second } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import { switchAfterHandoff, switchDeclined, switchUnanswered } from '../../prompts/cache';
import type { GateRequests } from '../../run/agent/events';
import { isSwitched } from '../../run/cache/selectors';
import { ask, type InboxOption, type Question } from '../../run/inbox/feature';
import { notify } from '../../run/notices/feature';
import { renew } from '../../run/renewal/selectors';

type Switch = GateRequests['model.switching'];

declare module '../../engine/types' {
  interface Slices {
    /** The client may ask twice about one switch, so the answer is kept for a moment. */
    modelSwitch: { answered?: { to: string; option: string; until: number } };
  }
}

const topic = 'model-switch';
/** A refusal is soon forgotten, so that the user can change their mind. */
const remembered = { approval: 30 * second, refusal: 2 * second };

const overflows = ({ tokens = 0, window = Infinity }: Switch): boolean => tokens > window;

const heldSwitches = (run: Run): Switch[] =>
  Object.values(run.gates).flatMap(({ request, holders, denial }) =>
    request.type === 'model.switching' && holders.includes(topic) && denial === undefined ? [request] : [],
  );

function cost(request: Switch): Phrase {
  const { tokens, window, estimatedUsd } = request;
  const values = { tokens: formatTokens(tokens), window: formatTokens(window), usd: formatUsd(estimatedUsd) };
  if (overflows(request))
    return phrase('The context holds {{tokens}} tokens, and that model has room for only {{window}}.', values);
  return estimatedUsd === undefined
    ? phrase('This sends {{tokens}} cached tokens again.', values)
    : phrase('This sends {{tokens}} cached tokens again. Claude Code estimates {{usd}}.', values);
}

function question(request: Switch): Question {
  const fits = !overflows(request);
  const options: InboxOption[] = [
    { id: 'allow', label: phrase('Switch'), tone: fits ? 'primary' : 'danger' },
    { id: 'handoff', label: phrase('Hand off, then switch'), tone: fits ? undefined : 'primary' },
    { id: 'deny', label: phrase('Stay') },
  ];
  const title = phrase('Switch to {{model}}?', { model: request.to });
  return {
    id: request.gate,
    topic,
    kind: 'confirmation',
    gate: request.gate,
    title,
    detail: cost(request),
    options,
    unattended: 'model-switch',
  };
}

/** An approval also skips the client's own dialog. */
function answer(gate: string, option: string, ctx: Context): void {
  if (option === 'allow') ctx.emit({ type: 'gate.release', gate, by: topic, approved: true });
  else ctx.emit({ type: 'gate.deny', gate, reason: option === 'handoff' ? switchAfterHandoff : switchDeclined });
}

/** The client takes no prompt while it waits for this answer. */
function stayUnanswered(held: Switch[], model: string, ctx: Context): void {
  for (const { gate } of held) ctx.emit({ type: 'gate.deny', gate, reason: switchUnanswered });
  notify(ctx, 'info', phrase('You were away, so the run did not switch to {{model}}.', { model }));
}

export const modelSwitch: Feature<'modelSwitch'> = {
  name: 'modelSwitch',
  initial: {},
  on: {
    'model.switching'({ answered }, request, ctx) {
      const { gate, to, tokens = 0, warm } = request;
      // The second request can name another model: after `/model haiku`, it is the one for plan mode.
      const isRepeat = answered && ctx.now < answered.until && (answered.option === 'allow' || answered.to === to);
      if (isRepeat) return answer(gate, answered.option, ctx);
      const isCostly =
        warm && !isSwitched(ctx.run) && tokens >= (ctx.settings['cache.confirmSwitchTokens'] ?? Infinity);
      if (isCostly || overflows(request)) ctx.emit({ type: 'gate.hold', gate, by: topic });
    },
    'inbox.answered'(state, { item, option, isUnattended }, ctx) {
      if (item.topic !== topic) return;
      const held = heldSwitches(ctx.run);
      const to = held.find(({ gate }) => gate === item.gate)?.to;
      if (to === undefined) return;
      if (isUnattended) return stayUnanswered(held, to, ctx);
      state.answered = { to, option, until: ctx.now + (option === 'allow' ? remembered.approval : remembered.refusal) };
      for (const { gate } of held) answer(gate, option, ctx);
      if (option === 'handoff')
        renew(ctx, { cause: 'model-switch', notes: 'write', context: 'fresh', target: { agent: 'claude', model: to } });
    },
    'model.switched'(state) {
      state.answered = undefined;
    },
  },
  settle(_state, ctx) {
    const [request] = heldSwitches(ctx.run);
    if (request && !ctx.run.inbox.items.some((item) => item.topic === topic)) ask(ctx, question(request));
  },
};
