import type { Readable, Writable } from 'node:stream';
import type { CommandResult, Update } from '@core/app/commands';
import type { TaskView } from '@core/app/tasks/view';
import type { TerminalConnection, TerminalSize } from '@core/app/terminal/bridge';
import { minute, second } from '@core/format';
import type { Phrase } from '@core/phrase';
import type { Notice } from '@core/run/notices/feature';
import type { HostAlert } from '../host/alert';

export interface Attention {
  away: boolean;
  isWatched: boolean;
}

export interface Build {
  version: string;
  /** The version and a hash of its code. Two ends fit only if this is the same. */
  id: string;
}

export type Request =
  | { type: 'command'; name: string; input: unknown; via: 'cli' | 'app' }
  | { type: 'image'; base64: string; mediaType: string };

export type TerminalAct = {
  [Act in keyof TerminalConnection]: { act: Act; args: Parameters<TerminalConnection[Act]> };
}[keyof TerminalConnection];

/** `waiting` counts the questions for the user. */
export type Misfit = { why: 'key' | 'newer' | 'upgrading' } | { why: 'busy'; atWork?: string[]; waiting?: number };

/** `hello`, `greeting` and `refused` are how versions tell each other apart, so their shapes must stay. */
export type ToHost =
  | { type: 'hello'; build: Build; signature: string }
  | { type: 'attention'; attention: Attention }
  | { type: 'request'; id: string; request: Request }
  /** Asks what became of an act, without sending it again. */
  | { type: 'inquiry'; id: string }
  /** The desktop knows this act's fate, and will not ask again. */
  | { type: 'heard'; id: string }
  | { type: 'attach'; view: number; runId: string; size: TerminalSize }
  | ({ type: 'terminal'; view: number } & TerminalAct);

export type ToDesktop =
  | { type: 'greeting'; build: Build; challenge: string }
  | ({ type: 'refused' } & Misfit)
  | { type: 'welcome'; runs: Update['runs']; tasks: TaskView[] }
  | { type: 'alive' }
  | { type: 'tasks'; tasks: TaskView[] }
  | { type: 'runs'; runs: Update['runs'] }
  | { type: 'result'; id: string; result: CommandResult }
  | { type: 'screen'; view: number; kind: 'replay' | 'output'; data: string }
  | { type: 'notice'; runId: string; notice: Notice }
  | { type: 'alert'; alert: HostAlert }
  | { type: 'problems'; problems: Phrase[] }
  // These come from what runs before the link does.
  | { type: 'absent'; what: 'node' | 'sentinel' }
  | { type: 'failed'; reason: Phrase };

/** A laptop that falls asleep closes nothing, so each end speaks this often, and ends a link that stays silent. */
export const speaksEvery = 15 * second;
export const silentAtMost = 3 * speaksEvery;

/** An old link may still bring a copy of a request that is settled. By this time it has been ended. */
export const remembersRequests = 3 * minute;

export const linkSocket = (controlSocket: string): string => `${controlSocket}-link`;

/** Begins every message, so that whatever a login shell prints is passed over. */
export const marker = '@sentinel@';
/** A pasted image is the largest message. */
const maxLineLength = 64_000_000;

export const send = (stream: Writable, message: ToHost | ToDesktop): boolean =>
  stream.write(`${marker}${JSON.stringify(message)}\n`);

/** A message that cannot be read or handled ends the stream, with the error. */
export function receive<Message>(stream: Readable, handle: (message: Message) => void): void {
  let unfinished = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    try {
      if (unfinished.length > maxLineLength) throw new Error('A message is too long');
      for (const line of lines) {
        const start = line.indexOf(marker);
        if (start >= 0 && !stream.destroyed) handle(JSON.parse(line.slice(start + marker.length)) as Message);
      }
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
}
