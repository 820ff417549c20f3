import { phrase } from '@core/phrase';
import type { AgentEvents } from '@core/run/agent/events';
import type { GateRequest } from '@core/run/gates/feature';
import { newId } from '../../host/run-handle';
import { readTail } from '../../system/file-tail';
import type { LaunchSite } from '../agent';
import { SentPrompt } from '../sent-prompt';
import { readMessages, type TranscriptMessage } from './transcript';
import { geminiWindow } from './window';

/** Follows Gemini CLI's conversation. Tokens come from its transcript: the hook that has them runs for every chunk. */
export class Conversation {
  readonly sent = new SentPrompt();
  /** Text that keeps a turn going. It comes back as a prompt, which starts no new turn. */
  readonly sequel = new SentPrompt();
  readonly #site: LaunchSite;
  #followed?: { sessionId: string; transcript: string; offset: number };
  /** A message is written again whenever it changes, and must count once. */
  readonly #promptIds = new Set<string>();
  #meteredId?: string;
  #last?: TranscriptMessage;

  constructor(site: LaunchSite) {
    this.#site = site;
  }

  get hasStarted(): boolean {
    return this.#followed !== undefined;
  }

  start(sessionId: string, source: AgentEvents['context.started']['source'], transcript: string): void {
    const { run, request, cwd } = this.#site;
    const { model } = request;
    this.#followed = { sessionId, transcript, offset: readTail(transcript, 0, 0).start };
    run.dispatch({ type: 'context.started', agent: 'gemini', sessionId, source, cwd, transcript, model });
    run.dispatch({ type: 'status.reported', sessionId, model, window: geminiWindow(model ?? 'gemini') });
  }

  /** Reports new responses, and gives the prompts between them to `onPrompt`. */
  catchUp(onPrompt?: (text: string) => void): void {
    if (!this.#followed) return;
    const { sessionId, transcript, offset } = this.#followed;
    const { messages, end } = readMessages(transcript, offset, () => {
      const text = phrase(
        'Gemini CLI wrote a transcript line that Sentinel could not read. The context meter may lag.',
      );
      this.#site.run.dispatch({ type: 'notice.raise', kind: 'warning', text });
    });
    this.#followed.offset = end;
    this.#last = messages.findLast(({ type }) => type !== 'info') ?? this.#last;
    for (const { id, type, content, tokens, model } of messages) {
      if (type === 'user' && content && !content.startsWith('<session_context>') && !this.#promptIds.has(id)) {
        this.#promptIds.add(id);
        onPrompt?.(content);
      }
      if (!tokens?.input || id === this.#meteredId) continue;
      this.#meteredId = id;
      const usage = { tokens: tokens.input, cacheRead: tokens.cached, cacheWritten: 0 };
      this.#site.run.dispatch({ type: 'response.seen', sessionId, model, ...usage });
    }
  }

  prompted(text: string): GateRequest | undefined {
    if (this.sequel.claim(text)) return undefined;
    const messageId = this.sent.claim(text);
    return { type: 'prompt.submitted', gate: newId(), text, origin: messageId ? 'sentinel' : 'user', messageId };
  }

  /** The end of a turn. A failure and an interruption need no answer, and are reported at once. */
  ended(reply?: string): GateRequest | undefined {
    const { run } = this.#site;
    const last = this.#last;
    const message = reply ?? (last?.type === 'gemini' && last.content ? last.content : undefined);
    if (last?.type === 'error') run.dispatch({ type: 'turn.failed', error: 'unknown', message: last.content });
    else if (message === undefined) run.dispatch({ type: 'turn.interrupted' });
    else return { type: 'turn.ending', gate: newId(), message, background: [] };
    return undefined;
  }
}
