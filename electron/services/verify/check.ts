import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { classify } from '@core/classify';
import { isListed } from '@core/features/guard/permit/listed';
import { flagsIn, mayBeFlagged, scriptsRunBy } from '@core/features/verify/flags';
import { endOf, failuresIn, showsTests } from '@core/features/verify/output';
import { minute } from '@core/format';
import { Refusal } from '@core/phrase';
import type { Flag, Verification } from '@core/run/outcome/types';
import type { Snapshot } from '@core/run/workspace/types';
import type { Settings } from '@core/settings/schema';
import { hasOwnSandbox } from '../../agents/claude/user-settings';
import { placeOf } from '../../agents/place';
import type { Host } from '../../host/host';
import { cleanEnvironment, type Env } from '../../system/environment';
import { suggestCommands } from '../../system/project-scripts';
import { runConfined } from '../../system/sandbox';
import { executeUnconfined } from '../../system/sandbox/execute';
import type { Visitor, Workspace } from '../../workspace/workspace';

export interface CheckRequest {
  /** The project, or a worktree of it. */
  folder: string;
  command: string;
  /** The project's. They decide the time limit and the confinement. */
  settings: Settings;
  env?: Env;
  signal?: AbortSignal;
}

export interface CheckRun extends Omit<Verification, 'failedBefore' | 'checkpoint' | 'tree'> {
  /** The lines by which one failure is told from another. */
  failures: string[];
  showsTests: boolean;
}

function needsSandbox(host: Host, { folder, command, settings }: CheckRequest, env: Env): boolean {
  if (!settings['permit.enabled']) return hasOwnSandbox(folder, env);
  const action = { kind: 'shell', dialect: 'bash', command, background: false } as const;
  return !isListed(classify(action, placeOf(folder, env, host.store.home)), settings['permit.commands']);
}

/** As confined as the agent's own commands. Where that needs a sandbox and there is none, it throws a Refusal. */
export async function runCheck(host: Host, request: CheckRequest): Promise<CheckRun> {
  const { folder, command, settings, signal } = request;
  // Test runners watch for changes unless they take themselves to be in CI.
  const env = { ...cleanEnvironment(request.env ?? (await host.environment)), CI: 'true' };
  const options = { env, signal, timeout: settings['verify.timeoutMinutes'] * minute };
  // Else `npm test | tail` would always pass.
  const script = process.platform === 'win32' ? command : `set -o pipefail; ${command}`;
  const sandboxed = needsSandbox(host, request, env);
  const startedAt = Date.now();
  const result = sandboxed
    ? await runConfined(script, { ...options, folder, store: host.store.home, hosts: settings['permit.hosts'] })
    : await executeUnconfined(script, folder, options);
  if ('reason' in result) throw new Refusal(result.reason);
  const output = stripVTControlCharacters(result.output);
  const passed = result.code === 0 && !result.timedOut;
  return {
    command,
    passed,
    output: endOf(output, passed),
    at: Date.now(),
    durationMs: Date.now() - startedAt,
    timedOut: result.timedOut,
    sandboxed,
    failures: failuresIn(output),
    showsTests: showsTests(command, output),
  };
}

/** What makes a pass of `command` doubtful in the changes between two trees of a workspace. */
export async function flagsBetween(
  workspace: Workspace,
  visitor: Visitor,
  { from, to, command }: { from: Snapshot; to: Snapshot; command: string },
): Promise<Flag[]> {
  if (from.tree === to.tree) return [];
  const changes = await workspace.changes(visitor, from, to);
  const paths = changes.filter(mayBeFlagged).map(({ path }) => path);
  const texts = paths.length > 0 ? await workspace.contents(from, to, paths) : [];
  const manifest = await readFile(join(workspace.folder, 'package.json'), 'utf8').catch(() => '');
  const files = [...texts, ...changes.filter((file) => !mayBeFlagged(file))];
  return flagsIn(files, command, scriptsRunBy(command, manifest));
}

/** From the project's files: its tests, or else whatever it calls a check. Runs nothing. */
export async function suggestCheck(folder: string): Promise<string | undefined> {
  const manifest = await readFile(join(folder, 'package.json'), 'utf8').catch(() => '');
  // What `npm init` writes always fails.
  const isPlaceholder = (command: string): boolean =>
    manifest.includes('no test specified') && /^(npm|pnpm|yarn|bun) (run )?test$/.test(command);
  const commands = (await suggestCommands(folder)).filter((command) => !isPlaceholder(command));
  const best =
    commands.find((command) => command.endsWith('test')) ?? commands.find((one) => /\b(check|verify)$/.test(one));
  return best === 'go test' ? 'go test ./...' : best;
}
