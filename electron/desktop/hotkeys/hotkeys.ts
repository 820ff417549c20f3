import { isDeepStrictEqual } from 'node:util';
import { type Phrase, phrase } from '@core/phrase';
import { schema } from '@core/settings/schema';
import { globalShortcut } from 'electron';
import type { Host } from '../../host/host';
import type { Attempt } from '../attempt';
import { type HotkeyKey, planHotkeys } from './plan';

/** A key that is held down repeats faster than this; a person does not. */
const repeatMs = 150;

/** Keeps the global hotkeys as the settings say, and reports each one that cannot be had. */
export function followHotkeys(host: Host, actions: Record<HotkeyKey, () => unknown>, attempt: Attempt): void {
  const keys = Object.keys(actions) as HotkeyKey[];
  let applied: ReturnType<typeof planHotkeys> = [];

  function register(key: HotkeyKey, accelerator: string): boolean {
    let pressedAt = -Infinity;
    try {
      return globalShortcut.register(accelerator, () => {
        if (performance.now() - pressedAt > repeatMs) attempt(actions[key]);
        pressedAt = performance.now();
      });
    } catch (error) {
      host.log.error(`${accelerator} is not a hotkey on this system`, error);
      return false;
    }
  }

  function bind({ key, accelerator, clashesWith }: (typeof applied)[number]): Phrase | undefined {
    const values = { keys: accelerator, action: schema[key].label };
    if (clashesWith) {
      const clash = { ...values, other: schema[clashesWith].label };
      return phrase('The hotkey {{keys}} for “{{action}}” is already used for “{{other}}”. Choose another.', clash);
    }
    if (register(key, accelerator)) return undefined;
    return phrase('The hotkey {{keys}} for “{{action}}” is held by another app or the system. Choose another.', values);
  }

  function apply(): void {
    const plan = planHotkeys(keys, host.settings.for(), process.platform);
    if (isDeepStrictEqual(plan, applied)) return;
    applied = plan;
    globalShortcut.unregisterAll();
    for (const key of keys) {
      const binding = plan.find((planned) => planned.key === key);
      const problem = binding && bind(binding);
      if (problem) host.problems.report(key, problem);
      else host.problems.clear(key);
    }
  }

  host.settings.on('changed', apply);
  apply();
}
