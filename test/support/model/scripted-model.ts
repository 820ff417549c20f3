import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { sep } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { toReply } from './replies';
import { describeRequest, type ModelRequest, type RequestBody } from './requests';
import { Script } from './script';
import { sendJson, sendReply } from './wire';

/** A Messages API on loopback. It is itself the script for whatever no project's script answers. */
export class ScriptedModel extends Script {
  /** Turn off for long runs: routes still see whole requests, but the log keeps no messages. */
  keepBodies = true;

  readonly #projects = new Map<string, Script>();
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error: unknown) => {
      if (request.complete) console.error('The scripted model failed:', error);
      response.destroy();
    });
  });

  static async start({ keepBodies = true } = {}) {
    const model = new ScriptedModel();
    model.keepBodies = keepBodies;
    await once(model.#server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url() {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** The script for clients that work in `folder` or below it. */
  project(folder: string) {
    const script = this.#projects.get(folder) ?? new Script();
    this.#projects.set(folder, script);
    return script;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #projectOf({ cwd }: ModelRequest) {
    return [...this.#projects].find(([folder]) => `${cwd}${sep}`.startsWith(folder + sep))?.[1];
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse) {
    const path = incoming.url?.split('?')[0];
    if (path === '/v1/messages/count_tokens') return sendJson(response, 200, { input_tokens: 1000 });
    if (path !== '/v1/messages') return sendJson(response, 404, {});

    const request = describeRequest(incoming.headers, (await json(incoming)) as RequestBody);
    const project = this.#projectOf(request);
    const logged = this.keepBodies
      ? request
      : { ...request, headers: {}, body: { model: request.model, messages: [] } };
    this.requests.push(logged);
    project?.requests.push(logged);

    const reply = toReply((await project?.answer(request)) ?? (await this.answer(request)) ?? {});
    await reply.gate?.();
    if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
    sendReply(response, reply, request.body);
  }
}
