import { createHash } from 'node:crypto';
import { classify, type Place } from '@core/classify';
import type { ClassifiedCall } from '@core/run/agent/events';
import type { ToolCall } from '@core/run/agent/tool-call';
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
