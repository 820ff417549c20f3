import { z } from 'zod';
import type { Env } from '../../system/environment';
import { hostOf } from '../../system/sandbox/hosts';
import type { ClaudeSettings } from './user-settings';

const hookGroup = z.object({ hooks: z.array(z.object({ url: z.string().optional() })) });

/** The hosts that the HTTP hooks in these settings call. */
export const hookHosts = (layers: ClaudeSettings[]): string[] =>
  layers
    .flatMap(({ hooks = {} }) => Object.values(hooks).flat())
    .flatMap((group) => hookGroup.safeParse(group).data?.hooks ?? [])
    .flatMap(({ url = '' }) => hostOf(url) ?? []);

/** Sends `host` past any proxy, and leaves the rest as it was. */
export function withoutProxy(host: string, env: Record<string, unknown>): Env {
  const listed = [env.no_proxy, env.NO_PROXY].find((value) => typeof value === 'string' && value !== '');
  const isProxied = Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name));
  if (!isProxied || listed === '*') return {};
  const list = typeof listed === 'string' ? `${listed},${host}` : host;
  return { NO_PROXY: list, no_proxy: list };
}

/**
 * Keeps the way to Sentinel open under the user's own set-up: the client sends HTTP hooks through its sandbox's list of
 * hosts and `allowedHttpHookUrls`, and MCP requests through a proxy.
 */
export function openRoutes(
  given: ClaudeSettings,
  { url, layers, env, otherHosts }: { url: string; layers: ClaudeSettings[]; env: Env; otherHosts: string[] },
): ClaudeSettings {
  const { host } = new URL(url);
  const all = [...layers, given];
  const network = given.sandbox?.network;
  const allowedDomains = [...(network?.allowedDomains ?? []), host, ...otherHosts];
  // Setting the list where there is none would block the user's own hooks.
  const limitsHooks = all.some(({ allowedHttpHookUrls }) => allowedHttpHookUrls);
  const variables = Object.fromEntries([env, ...all.map((layer) => layer.env ?? {})].flatMap(Object.entries));
  return {
    ...given,
    env: { ...given.env, ...withoutProxy(host, variables) },
    sandbox: { ...given.sandbox, network: { ...network, allowedDomains } },
    allowedHttpHookUrls: limitsHooks ? [...(given.allowedHttpHookUrls ?? []), `${url}/hook`] : undefined,
  };
}
