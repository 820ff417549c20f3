import type { IncomingHttpHeaders } from 'node:http';

interface Block {
  type: string;
  text?: string;
  content?: Content;
  input?: unknown;
  cache_control?: unknown;
}
type Content = string | Block[];

export interface RequestBody {
  model: string;
  stream?: boolean;
  system?: Content;
  tools?: { name: string }[];
  messages: { role: 'user' | 'assistant' | 'system'; content: Content }[];
}

/** A `fork` repeats the conversation without joining it; a `side` request, such as for a title, has no tools. */
export type RequestKind = 'main' | 'subagent' | 'fork' | 'side';

export interface ModelRequest {
  at: number;
  kind: RequestKind;
  model: string;
  /** The client's working directory, where the request names it. */
  cwd: string | undefined;
  headers: IncomingHttpHeaders;
  body: RequestBody;
}

function textOf(content: Content = ''): string {
  if (typeof content === 'string') return content;
  return content.map((block) => block.text ?? JSON.stringify(block.input) ?? textOf(block.content)).join('\n');
}

const textOfMessages = (messages: RequestBody['messages']) => messages.map(({ content }) => textOf(content)).join('\n');

/** The system prompt and every message, tool calls and results included. */
export const wholeText = ({ body }: Pick<ModelRequest, 'body'>) =>
  `${textOf(body.system)}\n${textOfMessages(body.messages)}`;

/** What the model has not yet answered: the user, system and tool-result text after its last reply. */
export const newestText = ({ body: { messages } }: Pick<ModelRequest, 'body'>) =>
  textOfMessages(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1));

function kindOf(headers: IncomingHttpHeaders, body: RequestBody): RequestKind {
  if (headers['x-claude-code-agent-id']) return 'subagent';
  if (!body.tools?.length) return 'side';
  // No header marks a fork, but only the main conversation asks for its last message to be cached.
  const tail = body.messages.at(-1)?.content;
  return Array.isArray(tail) && tail.some((block) => block.cache_control) ? 'main' : 'fork';
}

export function describeRequest(headers: IncomingHttpHeaders, body: RequestBody): ModelRequest {
  const cwd = /working directory: (.+)/i.exec(wholeText({ body }))?.[1];
  return { at: Date.now(), kind: kindOf(headers, body), model: body.model, cwd, headers, body };
}
