import { z } from 'zod';
import type { StoredLayer } from '../../settings/layers';
import type { ImportResult } from '../profiles/profiles';

declare module '../commands' {
  interface AppCommands {
    /** `env` says where Claude Code keeps its files. */
    'mod.import'(input: { env: Record<string, string> }): ImportResult & { file: string };
    /** Imports with the app's own environment, and ends the offer. */
    'mod.acceptImport'(input: object): ImportResult;
    'mod.declineImport'(input: object): void;
  }
}

declare module '../../engine/types' {
  interface World {
    /** The mod's settings file, until the user has imported it or declined. */
    modOffer: string | null;
  }
}

const group = z.record(z.string(), z.unknown()).catch({});
const groups = z.record(z.string(), group);

/** The mod's store: one object, whose other keys are not settings. */
export const modStore = z.object({ 'settings.v1': groups });

const words = new Map<unknown, string>([
  ['allow', 'default'],
  ['unrestricted', 'unlimited'],
  ['block', 'off'],
  ['ste', 'plain-technical'],
  ['mission', 'mission-control'],
]);

const categories = new Map([
  ['editOutside', 'edit-outside'],
  ['gitDestructive', 'rewrite'],
]);

/** The mod's settings under Sentinel's keys. The values are still to be validated. */
export function fromMod(mod: z.output<typeof groups>): StoredLayer {
  const { autopilot, permissions = {}, subagents, guard, cache, resources, router, frontier, qa, answers } = mod;
  const layer = {
    'autopilot.enabled': autopilot?.enabled,
    'autopilot.threshold':
      autopilot?.thresholdMode === 'tokens' ? autopilot.thresholdTokens : autopilot?.thresholdPercent,
    'autopilot.continuation': autopilot?.continuation,
    'autopilot.notesFile': autopilot?.handoffFile,
    'autopilot.waitMinutes': autopilot?.waitMinutes,
    ...Object.fromEntries(
      Object.entries(permissions).map(([name, verdict]) => [`permissions.${categories.get(name) ?? name}`, verdict]),
    ),
    'subagents.mode': subagents?.mode,
    'subagents.limit': subagents?.limit,
    'stopGuard.enabled': guard?.enabled,
    'stopGuard.strictness': guard?.strictness,
    'stopGuard.perTurn': guard?.maxPerTurn,
    'stopGuard.perRun': guard?.maxPerSession,
    'cache.keepWarm': cache?.keepWarm,
    'cache.maxIdleMinutes': cache?.maxIdleMinutes,
    'cache.minTokens': cache?.minTokens,
    'cache.confirmSwitchTokens': cache?.guardModelSwitch === false ? 'off' : undefined,
    'cache.coldResumeTokens': cache?.coldResume === false ? 'off' : cache?.coldResumeTokens,
    'load.level': resources?.level,
    'load.cpu': resources?.cpu,
    'load.memory': resources?.ram,
    'load.enforcement': resources?.enforcement,
    'router.strategy': router?.strategy,
    'policy.frontier': frontier?.enabled,
    'policy.effort': frontier?.effort,
    'policy.releaseCheck': qa?.enabled,
    'answers.style': answers?.style,
  };
  const given = Object.entries(layer).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key, words.get(value) ?? value]));
}
