import { createHash } from 'node:crypto';
import type { ClassifiedCall } from '@core/agent/events';
import type { ToolCall } from '@core/agent/tool-call';
import { classify, type Place } from '@core/guard/classify';
import type { LaunchSite } from './agent';
import { placeOf } from './place';

export const fingerprintOf = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url');

/** Gives a function that has the guard read each call once, against the run's settings of the moment. */
export function callClassifier({ run, env, host, cwd }: LaunchSite): (call: ToolCall) => ClassifiedCall {
  const machine: Place = placeOf(cwd, env, host.store.home);
  return (call) => {
    const place = { ...machine, cwd: call.cwd, root: run.state.process.root ?? cwd };
    return { ...call, classification: classify(call.action, place, run.settings['permissions.rules']) };
  };
}
