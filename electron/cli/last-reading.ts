import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import { isMalformedResponse, responsesIn } from '../agents/claude/transcript';
import { causeOf } from '../store/trouble';

const chunkBytes = 1024 * 1024;
/** A longer line is a tool's result or an image. No response comes near it. */
const maxLineBytes = 16 * chunkBytes;

const compaction = z.object({ subtype: z.literal('compact_boundary'), isSidechain: z.literal(false).optional() });

function* linesFromEnd(path: string): Generator<string> {
  const file = openSync(path, 'r');
  try {
    let rest = Buffer.alloc(0);
    for (let end = fstatSync(file).size; end > 0; end -= chunkBytes) {
      const chunk = Buffer.alloc(Math.min(chunkBytes, end));
      readSync(file, chunk, 0, chunk.length, end - chunk.length);
      const bytes = rest.length > maxLineBytes ? chunk : Buffer.concat([chunk, rest]);
      const firstBreak = end > chunkBytes ? chunk.indexOf('\n') : 0;
      rest = firstBreak < 0 ? bytes : bytes.subarray(0, firstBreak);
      yield* new TextDecoder().decode(bytes.subarray(rest.length)).split('\n').toReversed();
    }
  } finally {
    closeSync(file);
  }
}

function isCompaction(line: string): boolean {
  try {
    return line.includes('compact_boundary') && compaction.safeParse(JSON.parse(line)).success;
  } catch {
    return false;
  }
}

function obstacleToReading(path: string): Phrase | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return phrase('There is no such file.');
  if (!stats.isFile()) return phrase('It is not a file.');
  const [file, mark] = [openSync(path, 'r'), Buffer.alloc(2)];
  readSync(file, mark);
  closeSync(file);
  // Windows PowerShell's `>` saves text that way.
  return /^(fffe|feff)$/.test(mark.toString('hex')) ? phrase('It is saved as UTF-16, not UTF-8.') : undefined;
}

/** The main conversation's last response in a Claude Code transcript. */
export function lastReading(path: string): { model: string; tokens: number } {
  let cause = phrase('It holds no response of the main conversation.');
  try {
    const obstacle = obstacleToReading(path);
    cause = obstacle ?? cause;
    for (const line of obstacle ? [] : linesFromEnd(path)) {
      const [response] = responsesIn(line);
      if (response) return { model: response.model, tokens: response.usage.tokens };
      if (isCompaction(line)) cause = phrase('It holds no response since its last compaction.');
      else if (isMalformedResponse(line)) cause = phrase('Its last response is cut off or malformed.');
      else continue;
      break;
    }
  } catch (error) {
    cause = causeOf(error);
  }
  throw new Refusal(phrase('{{path}} gives no reading. {{cause}}', { path, cause }));
}
