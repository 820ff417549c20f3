import type { TokenUsage } from '@core/run/agent/events';
import { z } from 'zod';
import { readNewLines, readTail, readTailText } from '../../system/file-tail';

/** Only the end of a transcript is ever read, so that its size costs nothing. */
const tailBytes = 4 * 1024 * 1024;

const count = z
  .number()
  .nonnegative()
  .nullish()
  .transform((value) => value ?? 0);

const passUsage = z
  .object({ input_tokens: count, cache_read_input_tokens: count, cache_creation_input_tokens: count })
  .transform(
    ({
      input_tokens: uncached,
      cache_read_input_tokens: cacheRead,
      cache_creation_input_tokens: cacheWritten,
    }): TokenUsage => ({
      tokens: uncached + cacheRead + cacheWritten,
      cacheRead,
      cacheWritten,
    }),
  );

const passes = z.looseObject({
  iterations: z
    .array(z.looseObject({ type: z.string() }))
    .nullish()
    .catch(undefined),
});

/** A response that consulted the advisor adds up the model's passes. The context is what the last of them read. */
export const apiUsage = passes
  .transform((usage): unknown => usage.iterations?.findLast(({ type }) => type === 'message') ?? usage)
  .pipe(passUsage);

const responseLine = z.object({
  type: z.literal('assistant'),
  isSidechain: z.boolean().optional(),
  timestamp: z.string().catch(''),
  message: z.object({ id: z.string().optional(), model: z.string(), usage: apiUsage }),
});
const otherLine = z.object({ type: z.string().refine((type) => type !== 'assistant') }).transform(() => undefined);
const anyLine = z.union([responseLine, otherLine]);
const costLine = z.looseObject({ type: z.literal('cost-state') });
const arrivalLine = z.object({ type: z.enum(['user', 'attachment']), timestamp: z.string() });

export type TranscriptResponse = z.output<typeof responseLine>['message'];

/** Lines of another shape, and lines that are cut off, are passed over. */
function linesOf<Line>(text: string, hint: string, shape: z.ZodType<Line>, onMisfit?: () => void): Line[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.includes(hint) ? [shape.parse(JSON.parse(line))] : [];
    } catch {
      onMisfit?.();
      return [];
    }
  });
}

/** The main conversation's responses, oldest first. A response has a line for each of its blocks. */
export const responsesIn = (text: string, onUnreadable?: () => void, since = 0): TranscriptResponse[] =>
  linesOf(text, '"assistant"', anyLine, onUnreadable).flatMap((line) => {
    if (!line || line.isSidechain || Date.parse(line.timestamp) < since) return [];
    // An error that the client wrote itself has no tokens.
    return line.message.usage.tokens > 0 ? [line.message] : [];
  });

/** Whether a line that gave no response may have been the main conversation's, so that earlier ones are out of date. */
export function isMalformedResponse(line: string): boolean {
  const isResponse =
    line.includes('"assistant"') || (line.startsWith('{') && !/"type":\s*"(?!message")\w[^"]*"/.test(line));
  const isBystander = /"isSidechain":\s*true|"model":\s*"<synthetic>"/.test(line);
  return isResponse && !isBystander && linesOf(line, '', otherLine).length === 0;
}

/** The total that the client writes when a context ends; the status line never shows its last response. */
export function finalCost(path: string, onUnreadable?: () => void): number | undefined {
  const lines = linesOf(readTailText(path, 256 * 1024), '"cost-state"', costLine);
  const total = lines.at(-1)?.totalCostUSD;
  if (typeof total === 'number') return total;
  if (lines.length > 0) onUnreadable?.();
  return undefined;
}

export function transcriptHolds(path: string, text: string, since: number): boolean {
  const firstWords = JSON.stringify(
    text
      .trim()
      .split(/[\r\n]/, 1)[0]
      ?.trim()
      .slice(0, 200)
      .toWellFormed() ?? '',
  ).slice(1, -1);
  return linesOf(readTailText(path, tailBytes), firstWords, arrivalLine).some(
    ({ timestamp }) => Date.parse(timestamp) >= since,
  );
}

/** Follows one transcript from its present end. */
export class TranscriptFollower {
  path: string;
  #offset: number;
  #lastId?: string;
  readonly #since: number;

  /** A fork's file gets the whole of the original with its first prompt, each line with its old time. */
  constructor(path: string, isFork = false) {
    this.#since = isFork ? Date.now() : 0;
    this.path = path;
    this.#offset = readTail(path, 0, 0).start;
  }

  newResponses(onUnreadable?: () => void): TranscriptResponse[] {
    const { text, end } = readNewLines(this.path, this.#offset, tailBytes);
    this.#offset = end;
    return responsesIn(text, onUnreadable, this.#since).filter(({ id }) => {
      const isNew = id !== this.#lastId;
      this.#lastId = id;
      return isNew;
    });
  }
}
