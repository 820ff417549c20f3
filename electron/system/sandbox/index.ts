import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { excerpt, second } from '@core/format';
import { type Phrase, phrase } from '@core/phrase';
import type { Env } from '../environment';
import { findExecutable } from '../executables';
import { confinementOf, type ConfinementRequest } from './confinement';
import { execute, type ExecuteOptions, type Execution } from './execute';

export interface NoSandbox {
  sandboxed: false;
  /** Says what to do about it, where something can be done. */
  reason: Phrase;
  /** The system packages that are missing. */
  install: string[];
}

const linuxPackages = { bwrap: 'bubblewrap', socat: 'socat' };
const probeTimeout = 15 * second;

const without = (reason: Phrase, install: string[] = []): NoSandbox => ({ sandboxed: false, reason, install });

/** Proves the sandbox with a real command, which must write in its own folder and fail to write beside it. */
export async function probeSandbox(env: Env, platform = process.platform): Promise<{ sandboxed: true } | NoSandbox> {
  if (platform !== 'linux' && platform !== 'darwin') return without(phrase('This system has no sandbox.'));
  const needed = platform === 'linux' ? Object.entries(linuxPackages) : [];
  const missing = needed.filter(([program]) => !findExecutable(program, env)).map(([, name]) => name);
  if (missing.length > 0) {
    return without(phrase('For a sandbox, install: {{packages}}.', { packages: missing.join(', ') }), missing);
  }
  const outside = realpathSync(mkdtempSync(join(tmpdir(), 'sentinel-probe-')));
  try {
    const folder = mkdtempSync(join(outside, 'inside-'));
    const walls = { folder, shared: [], readOnly: [], hidden: [], hosts: [] };
    const { output } = await execute('touch made ../made', walls, { env, timeout: probeTimeout }).catch(
      (error: unknown) => ({ output: String(error) }),
    );
    if (readdirSync(folder).includes('made') && !readdirSync(outside).includes('made')) return { sandboxed: true };
    return without(phrase('The sandbox does not work here: {{cause}}', { cause: excerpt(output, 300) }));
  } finally {
    rmSync(outside, { recursive: true, force: true });
  }
}

/** Runs a shell command as confined as the agent's own are under the permit. Without a sandbox it runs nothing. */
export async function runConfined(
  command: string,
  request: ConfinementRequest & ExecuteOptions,
): Promise<({ sandboxed: true } & Execution) | NoSandbox> {
  const probe = await probeSandbox(request.env);
  return probe.sandboxed ? { ...probe, ...(await execute(command, await confinementOf(request), request)) } : probe;
}
