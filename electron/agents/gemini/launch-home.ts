import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemPrompt } from '@core/features/policy/system-prompt';
import { ownerOnlyFile, ownerOnlyFolder } from '../../store/home';
import type { Env } from '../../system/environment';
import type { LaunchSite } from '../agent';
import { shellPath } from '../claude/launch-files';
import { geminiHome } from '../place';
import { hookEvents } from './hooks';
import { policy } from './permissions';
import { readSettings } from './user-settings';

const daySeconds = 86_400;
const isWindows = process.platform === 'win32';
/** By default Gemini CLI compresses at half the window, before any handoff. Here that is only the last resort. */
const compressionThreshold = 0.97;

function link(target: string, path: string): void {
  if (!existsSync(target)) return;
  // Windows lets anyone link a folder, but not a file.
  if (isWindows && statSync(target).isFile()) copyFileSync(target, path);
  else symlinkSync(target, path, 'junction');
}

function linkEntries(from: string, to: string, except: string[]): void {
  mkdirSync(to, ownerOnlyFolder);
  for (const name of existsSync(from) ? readdirSync(from) : [])
    if (!except.includes(name)) link(join(from, name), join(to, name));
}

function hooks(url: string, curlConfig: string): object {
  const post = `${isWindows ? 'curl.exe' : 'curl'} -q -K ${shellPath(curlConfig)} ${url}/hook`;
  // A hook that fails in silence or runs out of time lets the tool run. So curl gives up first, and says so.
  const refuse = `echo 'Sentinel could not be reached, so this call was not run.'; exit 2`;
  const failClosed = isWindows ? `${post}; if (-not $?) { ${refuse} }` : `${post} || { ${refuse}; }`;
  const definition = (event: string): object => {
    const command = event === 'BeforeTool' ? failClosed : post;
    return { hooks: [{ type: 'command', name: `Sentinel ${event}`, command, timeout: 2 * daySeconds * 1000 }] };
  };
  return Object.fromEntries(hookEvents.map((event) => [event, [definition(event)]]));
}

/**
 * Gemini CLI takes no settings per launch, and system settings only from files that root owns. So each launch gets a
 * home of links to the user's own, with Sentinel added as an extension. Returns the variables that point there.
 */
export function writeLaunchHome(site: LaunchSite, token: string, withHooks: boolean): Env {
  const { host, run, env, folder } = site;
  const home = join(folder, 'home');
  const [own, mirror] = [join(geminiHome(env), '.gemini'), join(home, '.gemini')];
  const write = (name: string, content: string | object): string => {
    const path = join(mirror, name);
    mkdirSync(dirname(path), ownerOnlyFolder);
    // Never through a link, which would lead to the user's own file.
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content), {
      ...ownerOnlyFile,
      flag: 'wx',
    });
    return path;
  };

  // Conversations are kept there, and must outlive the launch.
  mkdirSync(join(own, 'tmp'), ownerOnlyFolder);
  linkEntries(own, mirror, ['settings.json', 'extensions', 'policies']);
  linkEntries(join(own, 'extensions'), join(mirror, 'extensions'), ['sentinel']);
  for (const name of ['.agents', '.env']) link(join(geminiHome(env), name), join(home, name));

  const settings = readSettings(join(own, 'settings.json'));
  const ownPolicies = settings.policyPaths?.length ? settings.policyPaths : [join(own, 'policies')];
  write('settings.json', {
    ...settings,
    model: { ...settings.model, compressionThreshold },
    policyPaths: [...ownPolicies, write('policies/sentinel.toml', policy(site))],
  });

  const { url } = host.listener;
  const authorization = `Bearer ${token}`;
  const sentinel = { httpUrl: `${url}/mcp`, headers: { Authorization: authorization } };
  const mcpServers = host.tools.length > 0 ? { sentinel } : {};
  write('extensions/sentinel/gemini-extension.json', { name: 'sentinel', version: '1.0.0', mcpServers });
  const prompt = systemPrompt(run.settings);
  if (prompt) write('extensions/sentinel/GEMINI.md', prompt);
  if (withHooks) {
    const options = ['silent', 'fail', 'noproxy = "*"', `max-time = ${daySeconds}`, 'data-binary = "@-"'];
    const headers = ['Expect:', `Authorization: ${authorization}`].map((header) => `header = "${header}"`);
    write('extensions/sentinel/hooks/hooks.json', {
      hooks: hooks(url, write('curl.conf', [...options, ...headers].join('\n'))),
    });
  }
  return {
    GEMINI_CLI_HOME: home,
    GEMINI_CLI_TRUSTED_FOLDERS_PATH: env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(own, 'trustedFolders.json'),
  };
}
