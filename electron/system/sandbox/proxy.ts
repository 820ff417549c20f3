import { once } from 'node:events';
import type { Server } from 'node:http';
import { connect, type ListenOptions } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer, request as forward } from '../http';
import { allowsHost } from './hosts';

const ignore = (): void => undefined;

/** A confined command's only way out: an HTTP proxy to the listed hosts. */
export async function startProxy(hosts: string[], address: ListenOptions): Promise<Server> {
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
    const onward = forward({ ...target, method: request.method, headers: request.headers }, (answer) =>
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
    const remote = connect(target.port, target.host, () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    remote.write(head);
    pipeline(client, remote, client, ignore);
  });
  await once(server.listen(address), 'listening');
  return server;
}
