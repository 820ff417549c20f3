import type { Context } from '../../engine/types';
import { minute, second } from '../../format';
import { phrase } from '../../phrase';
import { withdraw } from '../inbox/feature';
import { notify } from '../notices/feature';
import type { Target } from './feature';
import type { Process } from './state';

const crashMemory = 30 * minute;
const firstRestartDelay = 2 * second;
export const silenceQuestion = 'unsupervised';

export function requestLaunch(state: Process, request: Target & { fresh: boolean }, ctx: Context): void {
  state.phase = 'starting';
  state.launchedAt = undefined;
  state.next = undefined;
  state.restartAt = undefined;
  state.failure = undefined;
  ctx.emit({ type: 'launch.requested', gate: ctx.newId(), ...request });
}

export function launchAgain(state: Process): void {
  state.phase = 'stopping';
  state.next = { ...state.target, fresh: state.isFresh === true };
}

export function end(state: Process, phase: 'exited' | 'interrupted', ctx: Context): void {
  state.phase = phase;
  state.endedAt = ctx.now;
  state.launchedAt = undefined;
  state.bridge = false;
  state.unsupervised = false;
  withdraw(ctx, silenceQuestion);
  ctx.persist();
}

export function scheduleRestart(state: Process, ctx: Context): void {
  state.crashes = [...state.crashes.filter((at) => at > ctx.now - crashMemory), ctx.now];
  if (state.crashes.length <= ctx.settings['recovery.restarts']) {
    state.restartAt = ctx.now + firstRestartDelay * 4 ** (state.crashes.length - 1);
    notify(ctx, 'info', phrase('The agent crashed and will be resumed.'));
  } else {
    notify(ctx, 'warning', phrase('The agent crashed and was not resumed. Its terminal may say why.'));
  }
}
