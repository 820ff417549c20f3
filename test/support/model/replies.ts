import { until } from '../until';

export interface Usage {
  input_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  output_tokens: number;
}

export interface Reply {
  text?: string;
  tools?: { name: string; input: unknown }[];
  /** The size of the context that this reply reports. It does not carry over to later replies. */
  tokens?: number;
  /** Overrides single figures, for example to report a cache miss. */
  usage?: Partial<Usage>;
  /** `refusal` is the content filter's. */
  stopReason?: string;
  delayMs?: number;
  /** Awaited before answering: see `held`. */
  gate?: () => Promise<void>;
  error?: { status: number; type: string; message: string };
  headers?: Record<string, string>;
}

/** A string is short for a reply with only that text. */
export type ReplyLike = Reply | string;

export const toReply = (reply: ReplyLike): Reply => (typeof reply === 'string' ? { text: reply } : reply);

export const say = (text: string, options?: Reply): Reply => ({ text, ...options });

export const callTool = (name: string, input: unknown, options?: Reply): Reply => ({
  tools: [{ name, input }],
  ...options,
});

export const bash = (command: string, options?: Reply) => callTool('Bash', { command }, options);

export const write = (file: string, content: string, options?: Reply) =>
  callTool('Write', { file_path: file, content }, options);

/** An HTTP error that the client does not retry, unless `headers` says `x-should-retry: true`. */
export const httpError = (status: number, type: string, message: string, headers?: Reply['headers']): Reply => ({
  error: { status, type, message },
  headers: { 'x-should-retry': 'false', ...headers },
});

/** A reply that waits for `release()`. `requested()` resolves once the client is waiting for it. */
export function held(reply: ReplyLike) {
  let release = () => {};
  let isRequested = false;
  const released = new Promise<void>((resolve) => (release = resolve));
  const gate = () => {
    isRequested = true;
    return released;
  };
  return {
    ...toReply(reply),
    gate,
    release,
    requested: () => until(() => isRequested, 'the held reply to be requested'),
  };
}
