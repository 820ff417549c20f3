import type { Context, Events, Run } from '../../engine/types';
import { phrase, verbatim } from '../../phrase';
import { checkFailed, giveUpAnswered } from '../../prompts/verify';
import { say } from '../../run/agenda/outbox';
import { ask, withdraw } from '../../run/inbox/feature';
import { currentCheck, describeCheck, failingTopic, gaveUpTopic } from '../../run/outcome/selectors';
import type { Verification } from '../../run/outcome/types';
import { hasSentinelTools } from '../../run/process/refusals';
import { isIdle } from '../../run/turn/selectors';
import { splitAtFailure } from './output';
import type { Verify } from './state';

const source = 'verify';
export const failureMessageId = 'check-failed';
const linesOnCard = 12;
const dismiss = { id: 'dismiss', label: phrase('Dismiss') };

export const hasCard = ({ inbox }: Run, topic: string): boolean => inbox.items.some((item) => item.topic === topic);

function maySendBack(state: Verify, { failedBefore }: Verification, { run, world, settings }: Context): boolean {
  // An old failure may be the very task, so the agent hears of it, but only once.
  const retries = Math.min(settings['verify.retries'], failedBefore ? 1 : Infinity);
  const isUnattended = world.away === true || run.assignment.task !== undefined;
  return isUnattended && isIdle(run) && run.outcome.gaveUp === undefined && state.sentBack < retries;
}

function sendBack(state: Verify, check: Verification, ctx: Context, usersWords?: string): void {
  state.sentBack += 1;
  state.mayBeMended = true;
  const text = checkFailed(check, hasSentinelTools(ctx.run), usersWords);
  say(ctx, { id: failureMessageId, source, purpose: 'carry-on', when: 'idle', text, usersWords });
  withdraw(ctx, failingTopic);
}

export function handleFailure(state: Verify, check: Verification, ctx: Context): void {
  if (maySendBack(state, check, ctx)) return sendBack(state, check, ctx);
  // The card with the agent's reason asks for the user already.
  if (ctx.run.outcome.gaveUp !== undefined) return;
  const text = splitAtFailure(check.output, linesOnCard).rest.slice(0, linesOnCard).join('\n');
  ask(ctx, {
    id: failingTopic,
    topic: failingTopic,
    kind: 'attention',
    title: describeCheck(check),
    detail: state.sentBack > 0 ? phrase('Times sent back to the agent: {{n}}', { n: state.sentBack }) : undefined,
    quote: text ? { text } : undefined,
    options: [{ id: 'send-back', label: phrase('Send back'), tone: 'primary', text: 'optional' }, dismiss],
  });
}

/** The card goes with its failure, and one that the user has walked away from goes to the agent. */
export function followCard(state: Verify, ctx: Context): void {
  if (!hasCard(ctx.run, failingTopic)) return;
  const check = currentCheck(ctx.run);
  if (!check || check.passed) withdraw(ctx, failingTopic);
  else if (!state.attempt && maySendBack(state, check, ctx)) sendBack(state, check, ctx);
}

export function askAboutGivingUp(_state: Verify, { reason }: { reason: string }, ctx: Context): void {
  withdraw(ctx, failingTopic);
  ask(ctx, {
    id: gaveUpTopic,
    topic: gaveUpTopic,
    kind: 'attention',
    title: phrase('The agent gave up'),
    detail: verbatim(reason),
    options: [dismiss, { id: 'answer', label: phrase('Answer'), text: 'required' }],
  });
}

export function followAnswer(state: Verify, { item, option, text }: Events['inbox.answered'], ctx: Context): void {
  const { check } = ctx.run.outcome;
  if (item.topic === failingTopic && option === 'send-back' && check) sendBack(state, check, ctx, text);
  if (item.topic !== gaveUpTopic || option !== 'answer' || !text) return;
  state.sentBack = 0;
  say(ctx, { source, purpose: 'answer', when: 'soon', text: giveUpAnswered(text), usersWords: text });
}
