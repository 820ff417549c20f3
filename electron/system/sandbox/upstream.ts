import { unescape } from 'node:querystring';
import type { Env } from '../environment';
import { allowsHost } from './hosts';

export interface Upstream {
  host: string;
  port: number;
  headers: Record<string, string>;
}

const variable = (env: Env, name: string): string => env[name] || env[name.toUpperCase()] || '';

function isExempt(env: Env, host: string, port: number): boolean {
  const entries: string[] = variable(env, 'no_proxy').match(/[^\s,]+/g) ?? [];
  const names = entries.map((entry) => entry.toLowerCase().replace(/^\*?\./, ''));
  const exempt = ['localhost', '127.0.0.1', '[::1]', ...names.flatMap((name) => [name, `*.${name}`])];
  return entries.includes('*') || allowsHost(exempt, host, port);
}

/** The user's own HTTP proxy for this target, if they have one. */
export function upstreamFor(env: Env, scheme: 'http' | 'https', host: string, port: number): Upstream | undefined {
  const given = variable(env, `${scheme}_proxy`) || variable(env, 'all_proxy');
  const address = given.includes('://') ? given : `http://${given}`;
  if (!address.startsWith('http://') || !URL.canParse(address) || isExempt(env, host, port)) return undefined;
  const proxy = new URL(address);
  const credentials = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers: Upstream['headers'] = proxy.username ? { 'proxy-authorization': `Basic ${credentials}` } : {};
  return { host: proxy.hostname, port: Number(proxy.port || 80), headers };
}
