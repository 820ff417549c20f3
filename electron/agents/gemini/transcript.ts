import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readNewLines, readTailText } from '../../system/file-tail';

const tailBytes = 4 * 1024 * 1024;

const parts = z
  .array(z.object({ text: z.string().optional() }))
  .transform((list) => list.map(({ text }) => text ?? '').join(''));

const messageLine = z.object({
  id: z.string(),
  timestamp: z.string(),
  type: z.string(),
  content: z.union([z.string(), parts]).catch(''),
  model: z.string().optional(),
  tokens: z.object({ input: z.number(), cached: z.number().catch(0) }).nullish(),
});

export type TranscriptMessage = z.output<typeof messageLine>;

/** A message is written anew whenever it changes. Lines of other kinds are passed over. */
function messagesIn(text: string, onUnreadable?: () => void): TranscriptMessage[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.startsWith('{"id"') ? [messageLine.parse(JSON.parse(line))] : [];
    } catch {
      onUnreadable?.();
      return [];
    }
  });
}

/** The complete messages from byte `from` on, and where to go on reading. */
export function readMessages(
  path: string,
  from: number,
  onUnreadable: () => void,
): { messages: TranscriptMessage[]; end: number } {
  const { text, end } = readNewLines(path, from, tailBytes);
  return { messages: messagesIn(text, onUnreadable), end };
}

/** Escapes and white space differ between what was said and what was typed. */
const letters = (text: string): string => text.replaceAll(/[^\p{L}\p{N}]/gu, '');

export function transcriptHolds(path: string, text: string, since: number): boolean {
  const opening = letters(text).slice(0, 60);
  return readTailText(path, tailBytes)
    .split('\n')
    .some((line) => {
      const [message] = messagesIn(line);
      if (!message || Date.parse(message.timestamp) < since) return false;
      // Added context is inside a tool's result.
      return [message.content, line.replaceAll('\\n', '')].some((said) => letters(said).includes(opening));
    });
}

export function findTranscript(geminiFolder: string, sessionId: string): string | undefined {
  const projects = join(geminiFolder, 'tmp');
  return readdirSync(projects)
    .map((project) => join(projects, project, 'chats'))
    .filter((chats) => existsSync(chats))
    .flatMap((chats) => readdirSync(chats).map((name) => join(chats, name)))
    .find((path) => path.endsWith(`-${sessionId.slice(0, 8)}.jsonl`));
}
