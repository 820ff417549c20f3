import { once } from 'node:events';
import { statSync } from 'node:fs';
import { request } from 'node:http';
import { dirname } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { CommandTable } from '../../../electron/host/command-table';
import { Listener } from '../../../electron/host/listener';

const log = { error: () => undefined };

async function listening() {
  const listener = new Listener(log);
  await listener.start();
  onTestFinished(() => listener.close());
  async function post(on, token, { headers = {}, body = '{}' } = {}) {
    const options = { method: 'POST', agent: false, headers: { authorization: `Bearer ${token}`, ...headers } };
    const outgoing =
      on === 'socket' ? request({ socketPath: listener.socket, ...options }) : request(listener.url, options);
    const [response] = await once(outgoing.end(body), 'response');
    outgoing.destroy();
    return response.statusCode;
  }
  return { listener, post };
}

it('listens on loopback and in a folder of the owner alone', async () => {
  const { listener } = await listening();
  expect(new URL(listener.url).hostname).toBe('127.0.0.1');
  if (process.platform !== 'win32') expect(statSync(dirname(listener.socket)).mode & 0o077).toBe(0);
});

it('takes a token only where, and for as long as, it was granted', async () => {
  const { listener, post } = await listening();
  const { token, revoke } = listener.grant('loopback', () => ({}));
  expect([await post('loopback', token), await post('socket', token), await post('loopback', 'guess')]).toEqual([
    200, 401, 401,
  ]);
  revoke();
  expect(await post('loopback', token)).toBe(401);
});

it('refuses a browser, an oversized body and malformed JSON', async () => {
  const { listener, post } = await listening();
  const { token } = listener.grant('loopback', () => ({}));
  expect(await post('loopback', token, { headers: { origin: 'https://example.invalid' } })).toBe(403);
  expect(await post('loopback', token, { headers: { 'content-length': 65 * 1024 * 1024 } })).toBe(413);
  expect(await post('loopback', token, { body: '{"cut' })).toBe(400);
});

it('keeps commands from the CLI unless they are opened to it', async () => {
  const commands = new CommandTable(log);
  commands.addUntyped('secret', { input: z.object({}) }, () => 'done');
  expect(await commands.serve('secret', {}, { via: 'cli' })).toMatchObject({ ok: false });
  expect(await commands.serve('secret', {}, { via: 'window', window: 1 })).toEqual({ ok: true, value: 'done' });
});
