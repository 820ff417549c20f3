import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Reply } from './replies';
import type { RequestBody } from './requests';

const defaultContextTokens = 20_000;

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export function sendJson(response: ServerResponse, status: number, value: unknown, headers?: Reply['headers']) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
}

/** A warm cache: nearly all of the context is read from it, and a little is written. */
function usageOf({ tokens = defaultContextTokens, usage }: Reply, body: RequestBody) {
  const fresh = Math.min(tokens, 10);
  const written = Math.min(tokens - fresh, 1000);
  const totals = {
    input_tokens: fresh,
    cache_creation_input_tokens: written,
    cache_read_input_tokens: tokens - fresh - written,
    output_tokens: 50,
    ...usage,
  };
  const ttl = JSON.stringify(body.system ?? '').includes('"ttl":"1h"') ? '1h' : '5m';
  const unused = { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 0 };
  const cache_creation = { ...unused, [`ephemeral_${ttl}_input_tokens`]: totals.cache_creation_input_tokens };
  return { ...totals, cache_creation };
}

function messageOf(reply: Reply, body: RequestBody) {
  const calls = (reply.tools ?? []).map((call) => ({ type: 'tool_use' as const, id: newId('toolu'), ...call }));
  const text = reply.text ?? (calls.length > 0 ? undefined : 'ok');
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model: body.model,
    content: [...(text === undefined ? [] : [{ type: 'text' as const, text }]), ...calls],
    stop_reason: reply.stopReason ?? (calls.length > 0 ? 'tool_use' : 'end_turn'),
    stop_sequence: null,
    usage: usageOf(reply, body),
  };
}

function* eventsOf({ content, stop_reason, ...message }: ReturnType<typeof messageOf>) {
  yield { type: 'message_start', message: { ...message, content: [], stop_reason: null } };
  for (const [index, block] of content.entries()) {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    yield { type: 'content_block_start', index, content_block: { ...block, ...empty } };
    yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  // A fork takes its figures from this event alone, so it repeats all of them.
  yield { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: message.usage };
  yield { type: 'message_stop' };
}

/** Answers in the format of the Messages API. */
export function sendReply(response: ServerResponse, reply: Reply, body: RequestBody) {
  const headers = { 'request-id': newId('req'), ...reply.headers };
  if (reply.error) {
    const { status, ...error } = reply.error;
    return sendJson(response, status, { type: 'error', error }, headers);
  }
  const message = messageOf(reply, body);
  if (!body.stream) return sendJson(response, 200, message, headers);

  const events = [...eventsOf(message)].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream', ...headers }).end(events.join(''));
}
