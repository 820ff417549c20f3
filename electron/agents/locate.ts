import type { Settings } from '@core/settings/schema';
import type { Env } from '../system/environment';
import { findExecutable } from '../system/executables';
import type { Agent } from './agent';

/** A program that is named but not there is missing: no other is started in its place. */
export function locate(
  { program, variable }: Pick<Agent, 'program' | 'variable'>,
  settings: Settings,
  env: Env,
): string | undefined {
  return findExecutable(env[variable] || process.env[variable] || settings[`paths.${program}`] || program, env);
}
