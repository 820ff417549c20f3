import { z } from 'zod';
import { conversationsIn } from '../agents/claude/conversations';
import type { Host } from '../host/host';
import { environmentInput, findFolder } from '../host/run-commands';

export function serveConversations({ commands, runs, store, environment }: Host): void {
  async function conversationsOfRuns(project: string): Promise<Set<string>> {
    const own = (await commands.call('history.list', {})).filter((run) => run.project === project);
    const states = own.map(({ id }) => runs.find(id)?.state ?? store.runDocument(id).value.run);
    return new Set(states.flatMap((run) => run?.usage.contexts.map(({ sessionId }) => sessionId) ?? []));
  }

  const input = z.object({ folder: z.string(), env: environmentInput });
  commands.add('conversation.list', { input }, async ({ folder, env }) => {
    const project = findFolder(folder);
    if (project === undefined) return [];
    return conversationsIn(project, env ?? (await environment), await conversationsOfRuns(project));
  });
}
