import type { BackgroundTask } from '@core/run/agent/events';
import { z } from 'zod';
import type { HookPayload } from './hooks';

type Listed = HookPayload<'Stop'>['background_tasks'][number];

const spawned = z.object({ status: z.literal('teammate_spawned'), agentId: z.string() });

/** The tasks that a notice says have ended. A monitor's event is a notice too, but has no status. */
export const endedTasks = (prompt: string): { id: string; ok: boolean }[] =>
  prompt.split('</task-notification>').flatMap((notice) => {
    const [head = ''] = notice.split(/<event>|<result>/, 1);
    const id = /<task-id>(.*?)<\/task-id>/.exec(head)?.[1];
    const status = /<status>(.*?)<\/status>/.exec(head)?.[1];
    return id && status ? [{ id, ok: status === 'completed' }] : [];
  });

/** Reads the client's list of tasks. It has a teammate as running even when idle, under an id that no hook uses. */
export class Background {
  /** Each teammate's description, by its id as a subagent. */
  readonly #teammates = new Map<string, unknown>();
  readonly working = new Set<string>();

  noteTeammate({ tool_response: response, tool_input: input }: HookPayload<'PostToolUse'>): void {
    const id = spawned.safeParse(response).data?.agentId;
    if (id) this.#teammates.set(id, input.description);
  }

  tasks(listed: Listed[], isServer: (command: string) => boolean): BackgroundTask[] {
    const unclaimed = new Map(this.#teammates);
    const teammate = ({ id: taskId, description }: Listed): BackgroundTask => {
      const alike = [...unclaimed.keys()].filter((id) => unclaimed.get(id) === description);
      const id = alike.find((one) => this.working.has(one)) ?? alike.at(-1) ?? taskId;
      unclaimed.delete(id);
      return { id, kind: 'subagent', description, endless: !this.working.has(id) };
    };
    return listed
      .filter(({ status }) => /running|pending/.test(status))
      .map((task) => {
        const { id, type, command, description } = task;
        if (type === 'teammate') return teammate(task);
        const endless = type === 'monitor' || (command !== undefined && isServer(command));
        return { id, kind: command === undefined ? 'subagent' : 'shell', description: command ?? description, endless };
      });
  }
}
