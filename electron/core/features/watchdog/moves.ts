import type { Context } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { backgroundIsSilent } from '../../prompts/watchdog';
import { say } from '../../run/agenda/outbox';
import { ask } from '../../run/inbox/feature';
import { renew } from '../../run/renewal/selectors';
import { rescueMemory, stuckTopic, tellOfRescue } from '../../run/rescue/rescue';
import { finiteBackground } from '../../run/turn/selectors';
import { type Standstill, stuckId } from './standstill';
import type { Move, Watchdog } from './state';

const caps: Record<Move, number> = { wake: 3, restart: 2, fresh: 1 };

const told = (move: Move, reason: Phrase): Phrase =>
  ({
    wake: phrase('{{reason}} Sentinel woke the agent.', { reason }),
    restart: phrase('{{reason}} Sentinel restarted the agent.', { reason }),
    fresh: phrase('{{reason}} Sentinel started a fresh context.', { reason }),
  })[move];

export const isStuck = ({ run }: Context): boolean => run.inbox.items.some(({ id }) => id === stuckId);

export function make(move: Move, quietMs: number, ctx: Context): void {
  if (move === 'restart') return renew(ctx, { cause: 'stuck', notes: 'none', context: 'keep' });
  if (move === 'fresh') return renew(ctx, { cause: 'stuck', notes: 'salvage', context: 'fresh' });
  const text = backgroundIsSilent(quietMs, finiteBackground(ctx.run));
  say(ctx, { id: 'watchdog', source: 'watchdog', purpose: 'carry-on', text, when: 'soon' });
}

function giveUp(reason: Phrase, ctx: Context): void {
  ctx.record({ kind: 'rescue', text: phrase('{{reason}} The run is stuck.', { reason }) });
  ask(ctx, {
    id: stuckId,
    topic: stuckTopic,
    kind: 'attention',
    blocking: true,
    title: phrase('This run is stuck'),
    detail: phrase('{{reason}} Sentinel has no safe move left. Look at its terminal.', { reason }),
    options: [
      { id: 'restart', label: phrase('Restart the agent'), tone: 'primary' },
      { id: 'wait', label: phrase('Keep waiting') },
    ],
  });
}

/** Makes the gentlest move that is not used up, or says that none is left. */
export function moveOn(state: Watchdog, { reason, moves }: Standstill, ctx: Context): void {
  const recent = state.moves.filter(({ at }) => at > ctx.now - rescueMemory);
  const move = moves.find((next) => recent.filter((made) => made.move === next).length < caps[next]);
  if (!move) return giveUp(reason, ctx);
  tellOfRescue(ctx, told(move, reason));
  make(move, state.silence?.quietMs ?? 0, ctx);
  state.moves = [...recent, { move, at: ctx.now }];
  state.silence = undefined;
  ctx.persist();
}
