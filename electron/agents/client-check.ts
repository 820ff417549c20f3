import { statSync } from 'node:fs';
import type { ClientCheck } from '@core/app/commands';
import type { Settings } from '@core/settings/schema';
import isOlder from 'semver/functions/lt';
import { z } from 'zod';
import type { Host } from '../host/host';
import { environmentInput } from '../host/run-commands';
import { cleanEnvironment, type Env } from '../system/environment';
import { readVersion } from '../system/executables';
import { claudeProgram, minimumVersion as minimum } from './claude/program';
import { locate } from './locate';

const versions = new Map<string, Promise<string | undefined>>();

const buildOf = (path: string): string => `${path}/${statSync(path).mtimeMs}`;

/** A client that names no version, such as a wrapper script, gets the benefit of the doubt. */
export async function checkClient(settings: Settings, env: Env): Promise<ClientCheck> {
  const path = locate(claudeProgram, settings, env);
  if (!path) return { verdict: 'missing', minimum };
  const build = buildOf(path);
  if (!versions.has(build)) versions.set(build, readVersion(path, env));
  const version = await versions.get(build);
  return { verdict: version && isOlder(version, minimum) ? 'too-old' : 'ok', path, version, minimum };
}

export function serveClientCheck(host: Host): void {
  // A first run waits for the version, so the last that was good enough is kept between launches.
  const known = host.store.document(
    'client',
    z.object({ build: z.string().optional(), version: z.string().optional() }),
    {},
  );
  const { build, version: lastGood } = known.value;
  if (build && lastGood && !isOlder(lastGood, minimum)) versions.set(build, Promise.resolve(lastGood));

  function remember({ verdict, path, version }: ClientCheck): void {
    if (verdict !== 'ok' || !path || !version || buildOf(path) === known.value.build) return;
    try {
      known.save({ build: buildOf(path), version });
    } catch {
      // The next launch asks the client again.
    }
  }

  async function check(env?: Env): Promise<ClientCheck> {
    const result = await checkClient(host.settings.for(), cleanEnvironment(env ?? (await host.environment)));
    if (!env || result.verdict === 'ok') host.world.set('client', result);
    remember(result);
    return result;
  }
  const recheck = (): void =>
    void check().catch((error: unknown) => host.log.error('Could not check the client', error));
  host.commands.add('client.check', { input: z.object({ env: environmentInput }), cli: true }, ({ env }) => check(env));
  host.settings.on('changed', recheck);
  recheck();
}
