import { ownNotesName } from '@core/run/notes/file';
import type { LaunchOptions } from '@core/run/process/feature';
import type { LaunchSite } from '../agent';
import { namedMode } from '../claude/arguments';

const approvalModes: Record<string, string> = {
  acceptEdits: 'auto_edit',
  auto: 'auto_edit',
  plan: 'plan',
  bypassPermissions: 'yolo',
};

/** The nearest mode that is no looser than the run's. */
export const approvalMode = (options: LaunchOptions, lastSeen?: string): string =>
  approvalModes[lastSeen ?? namedMode(options) ?? ''] ?? 'default';

/** These values are written alike in JSON and TOML. The lowest priority leaves the last word to the user's own rules. */
const rule = (fields: object): string =>
  [
    '[[rule]]',
    ...Object.entries({ ...fields, priority: 0 }).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
  ].join('\n');

/** Lets the agent write its notes and use Sentinel's tools without a prompt. */
export function policy({ run, cwd }: LaunchSite): string {
  const name = run.settings['autopilot.notesFile'];
  const spellings = [name, ownNotesName(name, run.id)]
    .flatMap((notes) => [`${cwd}/${notes}`, notes])
    .map((path) => JSON.stringify(path).replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  // NUL marks an argument at the top level, so that a file's content cannot match.
  const argsPattern = `\\x00"file_path":(?:${spellings.join('|')})\\x00`;
  return [
    rule({ toolName: ['write_file', 'replace'], argsPattern, decision: 'allow' }),
    rule({ toolName: '*', mcpName: 'sentinel', decision: 'allow' }),
    // Accepting edits in Claude Code does not accept fetches.
    rule({ toolName: 'web_fetch', modes: ['autoEdit'], decision: 'ask_user' }),
  ].join('\n\n');
}
