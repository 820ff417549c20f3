import { z } from 'zod';
import type { LaunchSite } from '../../agent';

const hello = z.object({ commands: z.array(z.object({ plugin: z.string().optional() })) });
const typed = z.object({ line: z.string(), origin: z.string() });

/** Tells the bridge whether another mod is to keep `/cr`. */
export function noteOtherMods({ run }: LaunchSite, body: unknown): { standby: boolean } {
  const names = new Set(hello.parse(body).commands.flatMap(({ plugin }) => plugin ?? []));
  run.dispatch({ type: 'mods.listed', names: [...names] });
  return { standby: run.state.standby.mod !== undefined };
}

/** Without a text, the bridge passes the command on. */
export async function answerSlashCommand({ host, run, env }: LaunchSite, body: unknown): Promise<{ text?: string }> {
  const { line, origin } = typed.parse(body);
  if (run.state.standby.mod !== undefined) return {};
  // These verbs change settings and answer decisions, and no guard stands before a command that a mod or a schedule runs.
  if (origin !== 'composer') return { text: '/cr works only when you type it in this terminal.' };
  if (line.trim() === '') {
    await host.commands.call('window.show', { name: 'session', runId: run.id, intent: 'panel' });
    return { text: 'The Control Room is open. "/cr help" lists the commands.' };
  }
  const text = await host.commands.call('slash.run', { runId: run.id, line, env });
  // The client puts the mod's name before the first line, which would push a table's head out of line.
  return { text: text.includes('\n') ? `\n${text}` : text };
}
