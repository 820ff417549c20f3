import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Log } from '../store/log';
import { createServer } from '../system/http';

export interface Exchange {
  path: string;
  body: unknown;
  request: IncomingMessage;
  response: ServerResponse;
}

/** A string is sent as text and anything else as JSON, unless the handler has answered by itself. */
export type Route = (exchange: Exchange) => unknown;

export interface Grant {
  token: string;
  revoke: () => void;
}

/** A hook carries a tool's whole input and output, images included. */
const maxBodyBytes = 64 * 1024 * 1024;
/** macOS allows 104 bytes for a socket's path. */
const maxSocketFolder = 70;

function socketPath(): string {
  if (process.platform === 'win32') return `\\\\.\\pipe\\sentinel-${randomBytes(16).toString('hex')}`;
  // The macOS sandbox, which hides this folder, goes by real paths, and both /var and /tmp are links there.
  const real = (folder: string) => (process.platform === 'darwin' ? realpathSync(folder) : folder);
  const parent = real(Buffer.byteLength(real(tmpdir())) > maxSocketFolder ? '/tmp' : tmpdir());
  return join(mkdtempSync(join(parent, 'sentinel-')), 'control');
}

/** Where a mod in the client reaches Sentinel. Its `fetch` takes a Unix socket, but promises nothing of a named pipe. */
export const modChannel = (): 'loopback' | 'socket' => (process.platform === 'win32' ? 'loopback' : 'socket');

/** Removes a socket with the private folder that it was made in. */
export function removeSocket(path: string): void {
  if (/\/sentinel-\w{6}\/control$/.test(path)) rmSync(dirname(path), { recursive: true, force: true });
}

/** HTTP on loopback, for hooks, and on an owner-only socket. A token opens one route on one of the two. */
export class Listener {
  url = '';
  readonly socket = socketPath();
  readonly #routes = { loopback: new Map<string, Route>(), socket: new Map<string, Route>() };
  readonly #servers: Server[] = [];
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  async start(): Promise<void> {
    const loopback = this.#server(this.#routes.loopback).listen(0, '127.0.0.1');
    const socket = this.#server(this.#routes.socket).listen(this.socket);
    await Promise.all([once(loopback, 'listening'), once(socket, 'listening')]);
    this.url = `http://127.0.0.1:${(loopback.address() as AddressInfo).port}`;
  }

  grant(on: 'loopback' | 'socket', route: Route): Grant {
    const token = randomBytes(32).toString('hex');
    this.#routes[on].set(`Bearer ${token}`, route);
    return { token, revoke: () => void this.#routes[on].delete(`Bearer ${token}`) };
  }

  close(): void {
    for (const server of this.#servers) server.close().closeAllConnections();
    removeSocket(this.socket);
  }

  #server(routes: Map<string, Route>): Server {
    // A client that reuses a connection just as the server drops it would see its tool blocked.
    const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
      const route = routes.get(request.headers.authorization ?? '');
      const status = refusalOf(request, route);
      if (status || !route) return void response.writeHead(status ?? 401, { connection: 'close' }).end();
      answer(route, request, response).catch((error: unknown) => {
        this.#log.error(`Could not answer ${request.url}`, error instanceof SyntaxError ? undefined : error);
        if (!response.headersSent) response.writeHead(error instanceof SyntaxError ? 400 : 500).end();
      });
    });
    this.#servers.push(server);
    return server;
  }
}

function refusalOf({ headers, method }: IncomingMessage, route: Route | undefined): number | undefined {
  if (headers.origin !== undefined) return 403;
  if (!route) return 401;
  if (method !== 'POST') return 405;
  return Number(headers['content-length']) > maxBodyBytes ? 413 : undefined;
}

async function answer(route: Route, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const chunks: Buffer[] = [];
  let size = 0;
  request.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > maxBodyBytes) request.destroy(new Error('The request is too large'));
    else chunks.push(chunk);
  });
  await once(request, 'end');
  const body: unknown = JSON.parse(Buffer.concat(chunks).toString());
  const result = await route({ path: request.url ?? '', body, request, response });
  if (response.headersSent || response.destroyed) return;
  const isText = typeof result === 'string';
  response.setHeader('content-type', isText ? 'text/plain; charset=utf-8' : 'application/json');
  response.end(isText ? result : JSON.stringify(result ?? {}));
}
