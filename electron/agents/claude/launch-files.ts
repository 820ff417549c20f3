import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemPrompt } from '@core/features/policy/system-prompt';
import { mayAddTools } from '@core/run/process/refusals';
import { modChannel } from '../../host/listener';
import { ownerOnlyFile, ownerOnlyFolder } from '../../store/home';
import { shellWord } from '../../system/paths';
import type { LaunchPlace } from '../agent';
import { takeOption } from './arguments';
// oxlint-disable-next-line import/default -- the bundler gives the file's text.
import bridgeSource from './bridge/register.js?raw';
import { type HookEvent, hookEvents, relayedEvents } from './hooks';
import { hookHosts, openRoutes } from './routes';
import type { ClaudeSandbox } from './sandbox';
import { themeUnlessChosen } from './theme';
import { type ClaudeSettings, givenSystemPrompt, settingsLayers } from './user-settings';

const daySeconds = 86_400;
/** These can wait for the user. The client's own time limits would answer in the user's place. */
const heldEvents = new Set(['PreToolUse', 'PermissionRequest', 'PostToolBatch', 'PreModelSwitch', 'UserPromptSubmit']);

interface Tokens {
  hooks: string;
  bridge?: string;
}

/** One word to sh, Git Bash and PowerShell alike. Backslashes would not survive all three. */
export const shellPath = (path: string, platform = process.platform): string =>
  platform === 'win32' ? `"${path.replaceAll('\\', '/')}"` : shellWord(path);

/** Writes this launch's settings, MCP configuration and mod, and returns the arguments that name them. */
export function writeLaunchFiles(
  { host, run, folder, cwd, env }: LaunchPlace,
  tokens: Tokens,
  own: ClaudeSettings,
  saved: ClaudeSettings,
  sandbox?: ClaudeSandbox,
): string[] {
  const write = (name: string, content: string | object): string => {
    const path = join(folder, name);
    mkdirSync(dirname(path), ownerOnlyFolder);
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content), ownerOnlyFile);
    return path;
  };
  const { url, socket } = host.listener;
  const { managed, user, project } = settingsLayers(cwd, env);
  const layers = [user, ...project, ...managed];
  // The permit's sandbox must not silence the user's own hooks.
  const otherHosts = sandbox ? hookHosts([...layers, own]) : [];
  const given = openRoutes(sandbox?.addTo(own) ?? own, { url, layers, env, otherHosts });
  const headers = { Authorization: `Bearer ${tokens.hooks}` };

  // SessionStart and the status line only run commands. The token stays in a file, where `ps` does not show it.
  const curlOptions = ['silent', 'fail', 'noproxy = "*"', 'max-time = 30', 'data-binary = "@-"', 'header = "Expect:"'];
  const curlConfig = write(
    'curl.conf',
    [...curlOptions, `header = "Authorization: ${headers.Authorization}"`].join('\n'),
  );
  const curl = (path: string) => ({
    type: 'command',
    command: `${process.platform === 'win32' ? 'curl.exe' : 'curl'} -q -K ${shellPath(curlConfig)} ${url}${path}`,
  });
  const hookFor = (event: HookEvent): object => {
    // With the bridge, this one only shows whether the mod has loaded, which a clear does not change.
    if (event === 'SessionStart')
      return { ...(tokens.bridge && { matcher: 'startup|resume|fork' }), hooks: [curl('/hook')] };
    const guarding = event === 'PreToolUse' ? { onFailure: 'block', statusMessage: 'Waiting for Sentinel' } : {};
    const timeout = heldEvents.has(event) ? daySeconds : 30;
    return { hooks: [{ type: 'http', url: `${url}/hook`, headers, timeout, ...guarding }] };
  };
  const hooks = hookEvents
    .filter((event) => !tokens.bridge || !relayedEvents.includes(event))
    .map((event) => [event, [...(given.hooks?.[event] ?? []), hookFor(event)]]);
  const allow = host.tools.map(({ name }) => `mcp__sentinel__${name}`);
  const { options } = run.state.process;
  const handsOff = run.settings['autopilot.enabled'] || run.settings['cascade.enabled'];
  const settings = {
    // These compact a context that is not full, and a compaction is Sentinel's cue for a handoff.
    ...(handsOff && { idleCompaction: false, precomputeCompactionEnabled: false }),
    ...given,
    // Otherwise one ← moves the session to a daemon, out of this terminal.
    disableAgentView: true,
    ...themeUnlessChosen({ ...saved, ...given }, env),
    disableAllHooks: false,
    hooks: { ...given.hooks, ...Object.fromEntries(hooks) },
    statusLine: { ...(given.statusLine ?? saved.statusLine), ...curl('/status') },
    permissions: { ...given.permissions, allow: [...(given.permissions?.allow ?? []), ...allow] },
  };
  const args = ['--settings', write('settings.json', settings)];

  const hasTools = host.tools.length > 0 && mayAddTools(run.state);
  if (hasTools) {
    const sentinel = { type: 'http', url: `${url}/mcp`, headers, alwaysLoad: true };
    args.push('--mcp-config', write('mcp.json', { mcpServers: { sentinel } }));
  }
  const prompt = systemPrompt(run.settings, hasTools);
  if (prompt) {
    const usersFile = takeOption(options.args, ['--append-system-prompt-file']).value;
    const text = usersFile ? `${givenSystemPrompt(usersFile, run.state.project)}\n\n${prompt}` : prompt;
    args.push('--append-system-prompt-file', write('system-prompt.md', text));
  }

  if (tokens.bridge) {
    // The client writes into a mod's folder, so each launch loads its own copy.
    write('bridge/.claude-plugin/plugin.json', {
      name: 'sentinel',
      version: '1.0.0',
      description: 'Lets Sentinel act in this session',
    });
    write('bridge/hooks/hooks.json', { modules: ['./register.js'] });
    const way = modChannel() === 'socket' ? { socket } : { url };
    write('bridge/hooks/link.js', `export const link = ${JSON.stringify({ ...way, token: tokens.bridge })};\n`);
    write('bridge/hooks/register.js', bridgeSource);
    args.push('--plugin-dir', join(folder, 'bridge'));
  }
  return args;
}
