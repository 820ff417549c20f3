import type { Context } from '../../engine/types';
import { carryOnAfter } from '../../prompts/carry-on';
import { type Message, say } from './outbox';
import { turnsWaiting } from './rules';

export type CarryOnReason = keyof typeof carryOnAfter;

const idOf = (reason: CarryOnReason): string => `carry-on:${reason}`;

const resumesWork = ({ purpose }: Message): boolean => purpose === 'carry-on' || purpose === 'continuation';

/** The one way to take up work that was cut short. Nothing is added where another message will do so. */
export function carryOn(ctx: Context, reason: CarryOnReason, purpose: 'carry-on' | 'notes' = 'carry-on'): void {
  if (purpose === 'carry-on' && turnsWaiting(ctx.run).some(resumesWork)) return;
  // After a handoff that was called off, the agent may still be at the notes.
  say(ctx, {
    id: idOf(reason),
    source: reason,
    text: carryOnAfter[reason],
    purpose,
    when: reason === 'handoff' ? 'soon' : 'idle',
  });
}

export const retractCarryOn = (ctx: Context, reason: CarryOnReason): void =>
  ctx.emit({ type: 'outbox.retract', id: idOf(reason) });
