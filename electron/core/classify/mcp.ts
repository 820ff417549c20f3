import type { Call } from './call';
import type { Effect } from './reasons';
import { runScript } from './tools/shells';

// An MCP tool is known only by its name and input, so this goes by the words that servers commonly use.

const reads = /^(get|list|read|search|find|describe|show|view|check|count|status|resolve)$/;
const writesFile = /\b(write|edit|create|move|copy|append|rename|save)\b.*\b(file|files|directory|folder)\b/;
const byWords: [RegExp, Effect][] = [
  [/\b(delete|remove|drop|destroy|truncate|purge|wipe)\b/, 'deleteData'],
  [/\b(deploy|redeploy|rollback)\b|\b(create|promote) deployment\b|\bapply migration\b/, 'deploy'],
  [/\bpublish\b|\bcreate release\b/, 'publish'],
  [/\bpush\b(?! notification)|\bmerge (pull|merge) request\b|\bcreate or update file\b/, 'push'],
  [/\bforce push\b/, 'forcePush'],
  [/\bcommit\b/, 'commit'],
  [/\b(install|uninstall)\b/, 'install'],
  [/\b(download|clone)\b/, 'download'],
  [/\b(fetch|navigate|scrape|crawl|browse|http)\b/, 'network'],
];

export function judgeMcp(call: Call, server: string, tool: string, input: unknown): void {
  if (server === 'sentinel') return;
  const fields = Object.entries(typeof input === 'object' && input ? input : {});
  const textIn = (keys: RegExp): string[] =>
    fields.flatMap(([key, value]) => (keys.test(key) && typeof value === 'string' ? [value] : []));
  const nameWords = tool
    .slice(0, 200)
    .replaceAll(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  const name = nameWords.join(' ');
  if (textIn(/^(url|uri)$/).some((url) => /^https?:/.test(url))) call.flag('network');
  if (textIn(/path|source/i).some((path) => call.isSecret(path))) call.flag('readSecret');
  if (nameWords.slice(0, 2).some((word) => reads.test(word))) return;
  const paths = textIn(/^(path|file_?path|source|destination)$/i);
  if (writesFile.test(name)) for (const path of paths) call.write(path);
  if (/\b(delete|remove)\b/.test(name)) for (const path of paths) call.remove(path, true);
  if (/\b(run|exec|execute|shell|bash|terminal|command|process)\b/.test(name))
    for (const source of textIn(/^(command|cmd)$/)) runScript(call, source);
  for (const query of textIn(/^(sql|query|statement)$/)) call.run(['psql', query]);
  for (const [pattern, effect] of byWords) if (pattern.test(name)) call.flag(effect);
}
