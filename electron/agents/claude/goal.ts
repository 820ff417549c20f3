import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { second } from '@core/format';
import { z } from 'zod';

const statusLine = z.object({ attachment: z.object({ met: z.boolean(), condition: z.string() }) });
const setWithin = 10 * second;

/** The condition of the `/goal` that was neither met nor cleared by the transcript's end. */
export async function openGoal(transcript: string): Promise<string | undefined> {
  try {
    const bytes = await readFile(transcript);
    const at = bytes.lastIndexOf('"attachment":{"type":"goal_status"');
    if (at < 0) return undefined;
    const line = bytes.toString('utf8', bytes.lastIndexOf('\n', at) + 1, bytes.indexOf('\n', at));
    const { met, condition } = statusLine.parse(JSON.parse(line)).attachment;
    return met ? undefined : condition;
  } catch {
    return undefined;
  }
}

/** Sets a goal without the turn that `/goal` starts, which would run before the fresh context has its notes. */
export class GoalSetter {
  #onPrompt?: () => void;

  /** `runCommand` gives false if the command could not be given. False if the client did not take the goal. */
  async set(runCommand: () => Promise<boolean>): Promise<boolean> {
    const prompted = new Promise<boolean>((resolve) => (this.#onPrompt = () => resolve(true)));
    const wasSet = (await runCommand()) && (await Promise.race([prompted, sleep(setWithin, false, { ref: false })]));
    this.#onPrompt = undefined;
    return wasSet;
  }

  /** Whether this is the prompt of the goal that is being set, which must be blocked. */
  claim(prompt: string): boolean {
    if (!this.#onPrompt || !/^\/goal\s/.test(prompt)) return false;
    this.#onPrompt();
    this.#onPrompt = undefined;
    return true;
  }
}
