import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { CommandResult } from '@core/app/commands';
import { hasWorkPending } from '@core/app/pending-work';
import { isBetweenRuns } from '@core/app/tasks/view';
import { second } from '@core/format';
import { verbatim } from '@core/phrase';
import isOlder from 'semver/functions/lt';
import type { Host } from '../host/host';
import { thisBuild } from '../remote/build';
import { isProof, knownDesktops } from '../remote/keys';
import {
  type Build,
  linkSocket,
  receive,
  remembersRequests,
  type Request,
  send,
  type ToHost,
} from '../remote/protocol';
import { attachDesktop } from './attachment';
import type { Presence } from './presence';

/** A desktop reports at least three times as often. A laptop that falls asleep closes nothing. */
const silentAtMost = 45 * second;

/** Lets desktops attach. Whoever cannot sign with a known desktop's key is told the version, and nothing else. */
export async function serveLinks(host: Host, presence: Presence, quit: () => void): Promise<void> {
  // Read once, so that a key which an agent adds to the file opens nothing while its run lives.
  const { keys } = knownDesktops(host.store).value;
  const [build, instance] = [thisBuild(), randomUUID()];
  const { local } = host.fleet;
  const answers = new Map<string, Promise<CommandResult>>();
  const sockets = new Set<Socket>();

  async function carryOut(request: Request): Promise<CommandResult> {
    if (request.type === 'command')
      return local.serve(
        request.name,
        request.input,
        request.via === 'cli' ? { via: 'cli', hasKey: true } : { via: 'app' },
      );
    try {
      const { buffer } = new Uint8Array(Buffer.from(request.base64, 'base64'));
      return { ok: true, value: await local.saveImage(buffer, request.mediaType) };
    } catch (error) {
      return { ok: false, reason: verbatim(String(error)) };
    }
  }

  function answer(id: string, request: Request): Promise<CommandResult> {
    const known = answers.get(id);
    if (known) return known;
    const result = carryOut(request).finally(() => setTimeout(() => answers.delete(id), remembersRequests));
    answers.set(id, result);
    return result;
  }

  function misfit(desktop: Build): 'newer' | 'busy' | 'upgrading' | undefined {
    if (desktop.id === build.id) return undefined;
    if (isOlder(desktop.version, build.version)) return 'newer';
    return local.views().some(hasWorkPending) || host.world.state.tasks?.some(isBetweenRuns) ? 'busy' : 'upgrading';
  }

  const server = createServer((socket) => {
    const challenge = randomUUID();
    let handle: ((message: ToHost) => void) | undefined;
    const silence = setTimeout(() => socket.destroy(), silentAtMost);
    sockets.add(socket);
    socket.on('error', (error) => handle && host.log.error('A link broke', error));
    socket.on('close', () => {
      clearTimeout(silence);
      sockets.delete(socket);
    });
    socket.on('data', () => silence.refresh());
    send(socket, { type: 'greeting', build, challenge });
    receive<ToHost>(socket, (message) => {
      if (handle) return handle(message);
      const why =
        message.type === 'hello' && isProof(keys, challenge, message.signature) ? misfit(message.build) : 'key';
      if (!why) {
        handle = attachDesktop(host, socket, { instance, presence, answer });
        return;
      }
      send(socket, { type: 'refused', why });
      socket.destroySoon();
      if (why === 'upgrading') socket.once('close', quit);
    });
  });
  await once(server.listen(linkSocket(host.listener.socket)), 'listening');
  host.onClose(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
}
