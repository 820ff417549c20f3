import { once } from 'node:events';
import type { Server } from 'node:http';
import { connect, type ListenOptions } from 'node:net';
import { pipeline } from 'node:stream';
import type { Env } from '../environment';
import { createServer, request as forward } from '../http';
import { allowsHost } from './hosts';
import { upstreamFor } from './upstream';

const ignore = (): void => undefined;

function tunnelRequest(authority: string, headers: Record<string, string>): string {
  const fields = Object.entries({ host: authority, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  return `CONNECT ${authority} HTTP/1.1\r\n${fields.join('')}\r\n`;
}

/** A confined command's only way out: an HTTP proxy to the listed hosts, through the user's own if they have one. */
export async function startProxy(hosts: string[], address: ListenOptions, env: Env): Promise<Server> {
  function allowed(url: string): { host: string; port: number; path: string } | undefined {
    if (!URL.canParse(url)) return undefined;
    const { hostname: host, port: given, pathname, search } = new URL(url);
    const port = Number(given || 80);
    return allowsHost(hosts, host, port) ? { host, port, path: pathname + search } : undefined;
  }

  const server = createServer((request, response) => {
    const target = allowed(request.url ?? '');
    if (!target) {
      response.writeHead(403).end('Connection blocked by network allowlist\n');
      return;
    }
    const upstream = upstreamFor(env, 'http', target.host, target.port);
    const route = upstream ? { ...upstream, path: `http://${target.host}:${target.port}${target.path}` } : target;
    const headers = { ...request.headers, ...upstream?.headers };
    const onward = forward({ ...route, method: request.method, headers }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), ignore),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', (request, client, head) => {
    const target = allowed(`http://${request.url}`);
    if (!target) {
      client.on('error', ignore).end('HTTP/1.1 403 Blocked by network allowlist\r\n\r\n');
      return;
    }
    const upstream = upstreamFor(env, 'https', target.host, target.port);
    const { host, port } = upstream ?? target;
    const remote = connect(port, host);
    // The user's proxy answers the client itself.
    if (upstream) remote.write(tunnelRequest(`${target.host}:${target.port}`, upstream.headers));
    else remote.once('connect', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    remote.write(head);
    pipeline(client, remote, client, ignore);
  });
  await once(server.listen(address), 'listening');
  return server;
}
