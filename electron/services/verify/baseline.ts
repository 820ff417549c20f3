import type { Phrase } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../../host/host';
import type { Document } from '../../store/document';
import { failureOf } from '../../workspace/workspace';
import { type CheckRequest, type CheckRun, runCheck, suggestCheck } from './check';

const oldFailure = z.object({ command: z.string(), failures: z.array(z.string()) });
const shape = z.object({ projects: z.record(z.string(), oldFailure) });

const documents = new WeakMap<Host, Document<z.output<typeof shape>>>();

function oldFailures(host: Host): Document<z.output<typeof shape>> {
  const document = documents.get(host) ?? host.store.document('old-failures', shape, { projects: {} });
  documents.set(host, document);
  return document;
}

export function forgetOldFailure(host: Host, project: string): void {
  const { [project]: old, ...projects } = oldFailures(host).value.projects;
  if (old) oldFailures(host).save({ projects });
}

/** Whether the check fails with nothing that it did not say before the agent began. */
export function failedBefore(host: Host, project: string, { command, passed, failures }: CheckRun): boolean {
  const old = oldFailures(host).value.projects[project];
  return !passed && old?.command === command && failures.every((line) => old.failures.includes(line));
}

export type Trial =
  /** Nothing was run. The suggestion becomes the check once the user sets `verify.command` to it. */
  | { result: 'no-check'; suggestion?: string }
  | { result: 'not-run'; command: string; obstacle: Phrase }
  | { result: 'passed' | 'failed'; command: string; check: CheckRun };

/** Runs a project's check before any work, and remembers a failure so that it is not blamed on the agent. */
export async function tryCheck(host: Host, project: string, given: Partial<CheckRequest> = {}): Promise<Trial> {
  const { folder = project, settings = host.settings.for(project), command = settings['verify.command'] } = given;
  if (!command) return { result: 'no-check', suggestion: await suggestCheck(folder) };
  try {
    const check = await runCheck(host, { ...given, folder, settings, command });
    given.signal?.throwIfAborted();
    const { projects } = oldFailures(host).value;
    if (check.passed) forgetOldFailure(host, project);
    else oldFailures(host).save({ projects: { ...projects, [project]: { command, failures: check.failures } } });
    return { result: check.passed ? 'passed' : 'failed', command, check };
  } catch (error) {
    return { result: 'not-run', command, obstacle: failureOf(error) };
  }
}
