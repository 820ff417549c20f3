import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { packageRoot } from '../../scripts/lib/process.mjs';
import type { Sandbox } from './sandbox';
import { until } from './until';

const pinnedGemini = realpathSync(join(packageRoot, 'node_modules/@google/gemini-cli/bundle/gemini.js'));

interface Part {
  text?: string;
  functionResponse?: { response: object };
}

export interface GeminiRequest {
  model: string;
  /** The last message: a prompt, or tools' results. */
  newest: string;
  tools: string[];
}

export type GeminiReply = { tokens?: number } & (
  | { text: string }
  | { tool: string; args: object }
  | { status: number }
);

/** The Gemini API on loopback, answering from a script. */
export class ScriptedGemini {
  readonly requests: GeminiRequest[] = [];
  route: (request: GeminiRequest) => GeminiReply | Promise<GeminiReply> = () => ({ text: 'ok' });
  readonly #server = createServer((request, response) => void this.#answer(request, response));

  /** Points the sandbox at the pinned CLI and this server, as a user who is signed in and trusts the projects. */
  static async start(sandbox: Sandbox, settings = {}) {
    const gemini = new ScriptedGemini();
    await once(gemini.#server.listen(0, '127.0.0.1').unref(), 'listening');
    Object.assign(sandbox.env, {
      SENTINEL_GEMINI: pinnedGemini,
      GEMINI_API_KEY: 'dummy-key-for-a-scripted-model',
      GOOGLE_GEMINI_BASE_URL: `http://127.0.0.1:${(gemini.#server.address() as AddressInfo).port}`,
    });
    const own = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      ...settings,
    };
    sandbox.write('home/.gemini/settings.json', `// The user's own\n${JSON.stringify(own)}`);
    sandbox.write('home/.gemini/trustedFolders.json', JSON.stringify({ [join(sandbox.dir, 'work')]: 'TRUST_FOLDER' }));
    return gemini;
  }

  waitFor(text: string) {
    return until(() => this.requests.find(({ newest }) => newest.includes(text)), `a Gemini request with ${text}`);
  }

  async #answer(request: IncomingMessage, response: ServerResponse) {
    const body = (await json(request)) as {
      contents: { parts: Part[] }[];
      tools?: { functionDeclarations?: { name: string }[] }[];
    };
    const [, model] = /models\/(.+):streamGenerateContent/.exec(request.url ?? '') ?? [];
    // The CLI's side requests, such as a session's summary, are not streamed.
    if (!model) return response.setHeader('content-type', 'application/json').end(chunk({ text: '{}' }, 10));

    const textOf = ({ text, functionResponse }: Part) =>
      text ?? Object.values(functionResponse?.response ?? {}).join('\n');
    const asked = {
      model,
      newest: body.contents.at(-1)?.parts.map(textOf).join('\n') ?? '',
      tools: body.tools?.flatMap((tool) => tool.functionDeclarations?.map(({ name }) => name) ?? []) ?? [],
    };
    this.requests.push(asked);
    const reply = await this.route(asked);
    if ('status' in reply) {
      const error = { code: reply.status, message: 'The script refuses this request.' };
      return response.writeHead(reply.status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
    }
    const part = 'tool' in reply ? { functionCall: { name: reply.tool, args: reply.args } } : { text: reply.text };
    return response
      .setHeader('content-type', 'text/event-stream')
      .end(`data: ${chunk(part, reply.tokens ?? 9000)}\n\n`);
  }
}

const chunk = (part: object, tokens: number) =>
  JSON.stringify({
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 5, totalTokenCount: tokens + 5 },
  });
