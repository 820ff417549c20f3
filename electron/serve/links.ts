import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { CommandResult } from '@core/app/commands';
import { isAct } from '@core/app/hosts/acts';
import { verbatim } from '@core/phrase';
import type { Host } from '../host/host';
import { thisBuild } from '../remote/build';
import { isProof, knownDesktops } from '../remote/keys';
import { linkSocket, type Misfit, receive, type Request, send, silentAtMost, type ToHost } from '../remote/protocol';
import { Answers } from './answers';
import { attachDesktop } from './attachment';
import type { Presence } from './presence';
import { misfitOf, noteOpenRuns } from './upgrade';

/** Lets desktops attach. Whoever cannot sign with a known desktop's key is told the version, and nothing else. */
export async function serveLinks(host: Host, presence: Presence, quit: () => void): Promise<void> {
  // Read once, so that a key which an agent adds to the file opens nothing while its run lives.
  const { keys } = knownDesktops(host.store).value;
  const build = thisBuild();
  const { local } = host.fleet;
  const answers = new Answers(host);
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

  const answer = (id: string, request: Request): Promise<CommandResult> =>
    request.type === 'command' && isAct(request.name) ? answers.once(id, () => carryOut(request)) : carryOut(request);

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
      const isKnown = message.type === 'hello' && isProof(keys, challenge, message.signature);
      const misfit: Misfit | undefined = isKnown ? misfitOf(host, message.build) : { why: 'key' };
      if (!misfit) {
        handle = attachDesktop(host, socket, { presence, answers, answer });
        return;
      }
      if (misfit.why === 'upgrading') {
        noteOpenRuns(host);
        socket.once('close', quit);
      }
      send(socket, { type: 'refused', ...misfit });
      socket.destroySoon();
    });
  });
  await once(server.listen(linkSocket(host.listener.socket)), 'listening');
  host.onClose(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
}
