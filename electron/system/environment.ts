import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';

export type Env = Record<string, string>;

const LOGIN_SHELL_TIMEOUT_MS = 10_000;
const MAX_SHELL_OUTPUT = 4_000_000;

const NOT_INHERITED = [
  // A parent Claude Code's session. With these the client takes itself for a child, and may keep no transcript.
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|PLUGIN_ROOT|PLUGIN_DATA|AGENT_SDK_VERSION))$/,
  /^CLAUDE_CODE_(CHILD_SESSION|ENTRYPOINT|EXECPATH|SSE_PORT|SESSION_(ID|KIND|NAME|ATTENDED)|MESSAGING_(SOCKET|TOKEN))$/,
  /^(GEMINI_CLI|SENTINEL_LAUNCH)$/,
  // Electron's own.
  /^(ELECTRON_(?!MIRROR$|CACHE$|CUSTOM_|BUILDER_).*|CHROME_DESKTOP|ORIGINAL_XDG_CURRENT_DESKTOP|NODE_ENV_ELECTRON_VITE)$/,
  // The terminal Sentinel was started from, whose features the client would try to use.
  /^(TERM_PROGRAM(_VERSION)?|TERM_SESSION_ID|TERMINAL_EMULATOR|LC_TERMINAL(_VERSION)?|VTE_VERSION|__CFBundleIdentifier)$/,
  /^(TMUX(_PANE)?|STY|WINDOWID|TERMCAP|COLUMNS|LINES|WT_SESSION|(ITERM|KITTY|WEZTERM|GHOSTTY|ALACRITTY|KONSOLE)_.*)$/,
];

/** The environment for a client: the user's configuration, without traces of whatever started Sentinel. */
export function cleanEnvironment(env: NodeJS.ProcessEnv): Env {
  const inherited = Object.entries(definedIn(env)).filter(([name]) => !NOT_INHERITED.some((rule) => rule.test(name)));
  const desktop = env.ORIGINAL_XDG_CURRENT_DESKTOP;
  return {
    ...Object.fromEntries(inherited),
    ...(desktop && { XDG_CURRENT_DESKTOP: desktop }),
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
  };
}

interface LoginShellOptions {
  /** Told why, when the app's own environment is returned instead. */
  onFallback?: (reason: string) => void;
  env?: NodeJS.ProcessEnv;
  platform?: NodeJS.Platform;
  timeoutMs?: number;
}

/** What a new terminal would have. An app started from the Dock or a launcher lacks the user's PATH. */
export async function loginShellEnvironment(options: LoginShellOptions = {}): Promise<Env> {
  const { onFallback, platform = process.platform, timeoutMs = LOGIN_SHELL_TIMEOUT_MS } = options;
  const env = definedIn(options.env ?? process.env);
  if (platform === 'win32') return env;
  try {
    const listing = await listVariables(env.SHELL || userInfo().shell || '/bin/sh', env, timeoutMs);
    const variables = [...listing.matchAll(/([^=\0]+)=([^\0]*)/g)].map(([, name, value]) => [name, value]);
    return Object.fromEntries(variables) as Env;
  } catch (error) {
    onFallback?.((error as Error).message);
    return env;
  }
}

function listVariables(shell: string, env: Env, timeoutMs: number): Promise<string> {
  // Profiles print greetings, and start daemons that keep the pipe open: the fence marks what to read, and when to stop.
  const fence = randomUUID();
  const flags = shell.endsWith('csh') ? ['-i', '-c'] : ['-i', '-l', '-c'];
  const child = spawn(shell, [...flags, `printf ${fence}; /usr/bin/env -0; printf ${fence}`], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let timer: NodeJS.Timeout;
  return new Promise<string>((resolve, reject) => {
    const giveUp = (reason: string) => {
      if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid, 'SIGKILL');
      reject(new Error(`${shell} ${reason}`));
    };
    timer = setTimeout(() => giveUp(`did not start within ${timeoutMs / 1000} s`), timeoutMs);
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      const [, listing, rest] = output.split(fence);
      if (listing && rest !== undefined) resolve(listing);
      else if (output.length > MAX_SHELL_OUTPUT) giveUp('printed too much');
    });
    child.on('error', reject).on('close', () => giveUp('ended without listing its environment'));
  }).finally(() => {
    clearTimeout(timer);
    child.stdout.destroy();
  });
}

function definedIn(env: NodeJS.ProcessEnv): Env {
  return Object.fromEntries(Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined));
}
