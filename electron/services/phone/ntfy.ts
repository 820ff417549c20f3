import { TextDecoderStream } from 'node:stream/web';
import type { Tap } from '@core/app/phone/taps';
import type { Failure, Letter, Pairing } from '@core/app/phone/types';
import { excerpt, minute, second } from '@core/format';
import { type Phrase, phrase, verbatim } from '@core/phrase';
import type { Dispatcher, RequestInit, Response } from 'undici';
import { z } from 'zod';
import { errorCode } from '../../store/trouble';
import type { Env } from '../../system/environment';
import { upstreamFor } from '../../system/sandbox/upstream';

const requestTimeout = 15 * second;
/** The server sends a line every 45 seconds, so a longer silence is a connection that has died, as in sleep. */
const longestSilence = 2 * minute;
const maxLineLength = 64 * 1024;

const event = z.object({
  id: z.string(),
  event: z.string(),
  sequence_id: z.string().optional(),
  message: z.string().optional(),
  actions: z.array(z.unknown()).optional(),
});
type Event = z.output<typeof event>;

class NtfyError extends Error {
  readonly failure: Failure;
  readonly status?: number;

  constructor(failure: Failure, status?: number) {
    super(failure.kind);
    this.failure = failure;
    this.status = status;
  }
}

const notNtfy = (): NtfyError =>
  new NtfyError({ kind: 'unreachable', cause: phrase('it does not answer as ntfy does') });

/** Never in the error's own words, which can quote the URL, and so the topic. */
export function failureOf(error: unknown): Failure {
  if (error instanceof NtfyError) return error.failure;
  const code = errorCode(Object(error).cause);
  const cause: Phrase =
    typeof code === 'string' ? phrase('no connection ({{code}})', { code: excerpt(code, 40) }) : phrase('no answer');
  return { kind: 'unreachable', cause };
}

function failureIn({ status, headers }: Response): Failure {
  if (status === 429) {
    const retryAfter = Number(headers.get('retry-after')) * second || undefined;
    return { kind: 'busy', cause: phrase('it takes no more messages for now'), retryAfter };
  }
  if (status === 401 || status === 403) return { kind: 'refused', cause: phrase('it wants a valid access token') };
  return { kind: status >= 500 ? 'unreachable' : 'refused', cause: verbatim(`HTTP ${status}`) };
}

function eventIn(line: string): Event {
  try {
    return event.parse(JSON.parse(line));
  } catch {
    throw notNtfy();
  }
}

async function* eventsIn({ body }: Response): AsyncGenerator<Event> {
  let rest = '';
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    if (rest.length > maxLineLength) throw notNtfy();
    yield* lines.filter((line) => line.trim()).map(eventIn);
  }
  if (rest.trim()) yield eventIn(rest);
}

/** The user's proxy, if they have one for this server. */
async function proxyTo(server: string, env: Env): Promise<Dispatcher | undefined> {
  const { protocol, hostname, port } = new URL(server);
  const isSecure = protocol === 'https:';
  const proxy = upstreamFor(env, isSecure ? 'https' : 'http', hostname, Number(port) || (isSecure ? 443 : 80));
  if (!proxy) return undefined;
  const { ProxyAgent } = await import('undici');
  // Many proxies open a tunnel only for https, which gets one whatever `proxyTunnel` says.
  return new ProxyAgent({ uri: `http://${proxy.host}:${proxy.port}`, headers: proxy.headers, proxyTunnel: false });
}

/** ntfy's HTTP API, for one pairing. `failureOf` reads what its methods throw. */
export class Ntfy {
  readonly #pairing: Pairing;
  readonly #proxy: Promise<Dispatcher | undefined>;
  readonly #stopped?: AbortSignal;

  constructor(pairing: Pairing, environment: Promise<Env>, stopped?: AbortSignal) {
    this.#pairing = pairing;
    this.#proxy = environment.then((env) => proxyTo(pairing.server, env));
    this.#stopped = stopped;
  }

  async publish({ id, title, body, rings, buttons }: Letter): Promise<void> {
    const { server, topic, replyTopic, buttonsSignIn } = this.#pairing;
    const reply = { action: 'http', method: 'POST', url: `${server}/${replyTopic}` };
    const headers = buttonsSignIn ? this.#authorization : undefined;
    const actions = buttons.map(({ label, token }) => ({ ...reply, label, headers, body: token }));
    const message = { topic, sequence_id: id, title, message: body, priority: rings ? 4 : 2, actions };
    const response = await this.#request('', { method: 'POST', body: JSON.stringify(message) });
    eventIn(await response.text());
  }

  /** A receipt has its question's id, and no buttons. */
  async has(id: string, isReceipt: boolean): Promise<boolean> {
    for await (const found of eventsIn(await this.#request(`${this.#pairing.topic}/json?poll=1`))) {
      if (found.event === 'message' && found.sequence_id === id && !(isReceipt && found.actions)) return true;
    }
    return false;
  }

  async withdraw(id: string): Promise<void> {
    try {
      await (await this.#request(`${this.#pairing.topic}/${id}`, { method: 'DELETE' })).text();
    } catch (error) {
      // Before 2.16 a message cannot be withdrawn. Its buttons are dead all the same.
      if (!(error instanceof NtfyError && error.status === 404)) throw error;
    }
  }

  async takesAnonymousReplies(): Promise<boolean> {
    try {
      await (await this.#request(this.#pairing.replyTopic, { method: 'POST', body: 'pairing', headers: {} })).text();
      return true;
    } catch (error) {
      if (failureOf(error).kind === 'refused') return false;
      throw error;
    }
  }

  /** Gives the taps after `lastTap`, then each as it comes, and `undefined` for any other sign of life. */
  async *taps(lastTap = 'all'): AsyncGenerator<Tap | undefined> {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), longestSilence);
    try {
      const path = `${this.#pairing.replyTopic}/json?since=${encodeURIComponent(lastTap)}`;
      for await (const { id, event: type, message = '' } of eventsIn(await this.#request(path, {}, silence.signal))) {
        timer.refresh();
        yield type === 'message' ? { id, token: message } : undefined;
      }
    } finally {
      clearTimeout(timer);
    }
  }

  get #authorization(): Record<string, string> {
    const { accessToken } = this.#pairing;
    return accessToken ? { Authorization: `Bearer ${accessToken}` } : {};
  }

  async #request(path: string, init: RequestInit = {}, limit = AbortSignal.timeout(requestTimeout)): Promise<Response> {
    const [dispatcher, { fetch }] = await Promise.all([this.#proxy, import('undici')]);
    const response = await fetch(`${this.#pairing.server}/${path}`, {
      headers: this.#authorization,
      ...init,
      dispatcher,
      // The paired host is the only one that is called.
      redirect: 'manual',
      signal: this.#stopped ? AbortSignal.any([limit, this.#stopped]) : limit,
    });
    if (response.ok) return response;
    await response.body?.cancel();
    throw new NtfyError(failureIn(response), response.status);
  }
}
