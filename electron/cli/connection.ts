import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, CommandName, CommandResult } from '@core/app/commands';
import { second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { type Control, readControl } from '../store/control-file';
import { request } from '../system/http';

declare global {
  /** Set by the npm package's `bin`, where this code runs in Node and Electron must be found. */
  var sentinelLaunchCommand: (() => Promise<string[]>) | undefined;
}

const startsWithin = 60 * second;
const lookEveryMs = 15;
/** On a machine that agents keep busy, a live app can be slow for many seconds. */
const answersWithin = 20 * second;

async function post(
  { socket, token }: Control,
  name: string,
  input: unknown,
  signal: AbortSignal,
): Promise<CommandResult> {
  const outgoing = request({
    socketPath: socket,
    method: 'POST',
    agent: false,
    signal,
    headers: { authorization: `Bearer ${token}` },
  });
  const [response] = (await once(outgoing.end(JSON.stringify({ name, input })), 'response')) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`Sentinel answered with status ${response.statusCode}`);
  return (await json(response)) as CommandResult;
}

/** False if nothing listens. Throws a Refusal if the app is there but frozen. */
async function answers(control: Control, within: number): Promise<boolean> {
  const signal = AbortSignal.timeout(within);
  try {
    await post(control, 'ping', {}, signal);
    return true;
  } catch (error) {
    // EAGAIN: so many have called in vain that the socket's queue is full.
    if (!signal.aborted && (error as NodeJS.ErrnoException).code !== 'EAGAIN') return false;
    const { pid } = control;
    throw new Refusal(
      phrase('Sentinel is not answering. If that lasts, end process {{pid}} and start it again.', { pid }),
    );
  }
}

/** The control file outlives a crash, so only an answer proves that the app runs. */
export async function findApp(home: string, within = answersWithin): Promise<Control | undefined> {
  const control = readControl(home);
  return control && (await answers(control, within)) ? control : undefined;
}

/** A command may take as long as it needs, so long as the app answers others meanwhile. */
async function postWhileAlive(control: Control, name: string, input: unknown, within: number): Promise<CommandResult> {
  const ended = new AbortController();
  const { signal } = ended;
  async function watch(): Promise<never> {
    for (;;) {
      await sleep(within / 4, undefined, { signal });
      await answers(control, within);
    }
  }
  return Promise.race([post(control, name, input, signal), watch()]).finally(() => ended.abort());
}

/** For a run, the app starts with its window, which takes longest. */
export const startFlags = (command: CommandName): string[] => [
  '--background',
  '--from-terminal',
  ...(command === 'run.open' || command === 'run.reopen' ? ['--for-run'] : []),
];

async function startApp(home: string, flags: string[]): Promise<Control> {
  const [program = process.execPath, ...args] = (await globalThis.sentinelLaunchCommand?.()) ?? [];
  const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
  const sandbox = process.getuid?.() === 0 && !args.includes('--no-sandbox') ? ['--no-sandbox'] : [];
  const child = spawn(program, [...args, ...sandbox, ...flags], {
    detached: true,
    stdio: 'ignore',
    env: { ...env, SENTINEL_HOME: home },
  });
  await once(child, 'spawn');
  child.unref();
  // An exit with 0 means that another instance won the race; then that one is waited for.
  for (const deadline = Date.now() + startsWithin; Date.now() < deadline && !child.exitCode && !child.signalCode;) {
    const control = await findApp(home).catch(() => undefined);
    if (control) return control;
    await sleep(lookEveryMs);
  }
  const needsDisplay = process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY;
  throw new Refusal(
    needsDisplay
      ? phrase('Sentinel could not start: there is no display.')
      : phrase('Sentinel could not start. Check that {{home}} is writable and has room, and see the logs in it.', {
          home,
        }),
  );
}

export function connect(home: string, within = answersWithin): Call {
  let app: Promise<Control> | undefined;
  return async (name, input) => {
    app ??= findApp(home, within).then((running) => running ?? startApp(home, startFlags(name)));
    const result = await postWhileAlive(await app, name, input, within);
    if (!result.ok) throw new Refusal(result.reason);
    return result.value as never;
  };
}
