import type { Context, Feature, Slices } from '../../engine/types';
import { phrase } from '../../phrase';
import { notify } from '../../run/notices/feature';
import type { SettingKey, Settings } from '../../settings/schema';

declare module '../../engine/types' {
  interface Slices {
    /** The mod that does the same work in this session, if one is loaded. */
    standby: { mod?: string };
  }
  interface Events {
    'mods.listed': { names: string[] };
  }
}

const sameWork = /^(project-sentinel|control-room)(@|$)/;

/** The guard and the budgets are not here: a project can bring its own mods, and must not loosen a limit by naming one. */
const automationOff = {
  'autopilot.enabled': false,
  'cascade.enabled': false,
  'router.strategy': 'off',
  'cache.keepWarm': false,
  'cache.notesBeforeLapse': false,
  'cache.confirmSwitchTokens': null,
  'cache.coldResumeTokens': null,
  'stopGuard.enabled': false,
  'load.enforcement': 'inform',
  'policy.frontier': false,
  'policy.releaseCheck': false,
  'answers.style': 'standard',
} satisfies Partial<Settings>;

function standByFor(state: Slices['standby'], mod: string | undefined, ctx: Context): void {
  if (mod === state.mod) return;
  state.mod = mod;
  if (mod === undefined) {
    ctx.emit({ type: 'settings.override', unset: Object.keys(automationOff) as SettingKey[] });
    return notify(ctx, 'info', phrase("Sentinel's automation is back on in this run."));
  }
  ctx.emit({ type: 'settings.override', set: automationOff });
  notify(
    ctx,
    'warning',
    phrase(
      "The {{mod}} mod is loaded, so Sentinel's automation stands by in this run. The guard and budgets stay on.",
      { mod },
    ),
  );
}

export const standby: Feature<'standby'> = {
  name: 'standby',
  initial: {},
  on: {
    'mods.listed': (state, { names }, ctx) =>
      standByFor(
        state,
        names.find((name) => sameWork.test(name)),
        ctx,
      ),
    'launch.requested'(state, _request, ctx) {
      // Only the bridge lists mods, so without it nothing would ever end the standby.
      if (!ctx.settings['bridge.enabled']) standByFor(state, undefined, ctx);
    },
  },
};
