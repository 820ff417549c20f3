import type { Feature, Run } from '../../engine/types';
import { phrase } from '../../phrase';
import { notify } from '../notices/feature';
import type { permissionModes } from '../process/feature';

export type PermissionMode = (typeof permissionModes)[number];

interface Mode {
  /** What the next launch asks for. Unknown until the agent has reported one. */
  wanted?: PermissionMode;
  /** What the current launch is in. */
  seen?: PermissionMode;
  /** The user has been told, in this absence, that the run only plans. */
  isPlanningTold?: boolean;
}

declare module '../../engine/types' {
  interface Slices {
    permissionMode: Mode;
  }
  interface Events {
    /** `asked` is what the launch asked for. `isChosen`: the user was at the keys as it changed. */
    'mode.reported': { mode: PermissionMode; asked?: string; isChosen: boolean };
  }
}

/** With a model that has no auto mode, Claude Code starts in manual instead. */
export const lacksAutoMode = ({ permissionMode: { wanted, seen } }: Run): boolean =>
  wanted === 'auto' && seen === 'manual';

/** Follows the agent's permission mode, so that a relaunch neither loosens nor tightens it. */
export const permissionMode: Feature<'permissionMode'> = {
  name: 'permissionMode',
  initial: {},
  on: {
    'launch.requested'(state) {
      state.seen = undefined;
    },
    'mode.reported'(state, { mode, asked, isChosen }, ctx) {
      const mayBeFallback = mode === 'manual' && !state.seen && !isChosen;
      state.seen = mode;
      if (mayBeFallback && asked === 'auto') {
        state.wanted = 'auto';
        const model = ctx.run.usage.model ?? ctx.run.process.target.model ?? 'Claude Code';
        notify(ctx, 'warning', phrase('{{model}} has no auto mode here, so it started in manual mode.', { model }));
      } else if (!mayBeFallback || asked !== undefined) {
        state.wanted = mode;
      }
      ctx.persist();
    },
  },
  settle(state, ctx) {
    const plansAlone = ctx.world.away === true && state.seen === 'plan' && ctx.run.process.phase === 'running';
    if (!ctx.world.away) state.isPlanningTold = undefined;
    if (!plansAlone || state.isPlanningTold || !ctx.run.turn.current) return;
    state.isPlanningTold = true;
    notify(ctx, 'warning', phrase('This run is in plan mode. It will change nothing until you approve its plan.'));
  },
};
