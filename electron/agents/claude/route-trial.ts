import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RouteName, RouteTrial } from '@core/app/night/findings';
import { createRun } from '@core/engine/engine';
import { features } from '@core/features';
import { excerpt, second } from '@core/format';
import type { Settings } from '@core/settings/schema';
import { type Exchange, Listener } from '../../host/listener';
import { Log } from '../../store/log';
import type { Env } from '../../system/environment';
import { commandLine } from '../../system/executables';
import { endProcessesOf, LAUNCH_VARIABLE } from '../../system/orphans';
import { probeSandbox } from '../../system/sandbox';
import { confinementOf } from '../../system/sandbox/confinement';
import { Terminal } from '../../terminal/terminal';
import { locate } from '../locate';
import { writeLaunchFiles } from './launch-files';
import { claudeProgram } from './program';
import { ClaudeSandbox } from './sandbox';
import { savedSettings } from './user-settings';

interface TrialRequest {
  cwd: string;
  env: Env;
  settings: Settings;
  /** Sentinel's store. */
  home: string;
}

const startsWithin = 30 * second;
/** Once one route has answered, the client is up, and the others follow soon or never. */
const restWithin = 10 * second;
const lookEveryMs = 50;
const dialog = /Enter to confirm|No, exit|Select login method|Choose the text style/;

function routeOf({ path, body }: Exchange): RouteName {
  if (path === '/hook') return Object(body).hook_event_name === 'SessionStart' ? 'command hook' : 'HTTP hook';
  return path === '/status' ? 'status line' : 'MCP';
}

/** The client's arguments and variables, as a run in this folder would have them. */
async function wire(request: TrialRequest, folder: string, listener: Listener, arrived: Set<RouteName>) {
  const { cwd, env, settings, home } = request;
  const hooks = listener.grant('loopback', (exchange) => {
    arrived.add(routeOf(exchange));
    if (exchange.path === '/mcp') exchange.response.writeHead(404).end();
  }).token;
  const bridge = listener.grant('socket', ({ path }) => {
    arrived.add('bridge');
    // The mod asks for its next order as soon as it has an answer.
    return path === '/next' ? new Promise(() => {}) : { standby: true };
  }).token;
  const state = createRun({ id: 'trial', project: cwd, createdAt: Date.now() }, features);
  const site = { host: { listener, tools: [{ name: 'trial' }] }, run: { settings, state }, folder, cwd, env };
  const isConfined = settings['permit.enabled'] && (await probeSandbox(env)).sandboxed;
  const sandbox = isConfined
    ? new ClaudeSandbox(site, await confinementOf({ folder: cwd, env, store: home, hosts: settings['permit.hosts'] }))
    : undefined;
  // The only HTTP hook that needs no prompt.
  const atExit = { type: 'http', url: `${listener.url}/hook`, headers: { Authorization: `Bearer ${hooks}` } };
  const given = { hooks: { SessionEnd: [{ hooks: [atExit] }] } };
  const tokens = { hooks, bridge: settings['bridge.enabled'] ? bridge : undefined };
  return { args: writeLaunchFiles(site, tokens, given, savedSettings(cwd, env), sandbox), env: sandbox?.env };
}

/** Starts the real client out of sight, and sees which routes reach Sentinel. With no prompt, it costs nothing. */
export async function tryRoutes(request: TrialRequest): Promise<RouteTrial> {
  const { cwd, env, settings, home } = request;
  const program = locate(claudeProgram, settings, env);
  if (!program) return { outcome: 'missing' };
  const atStart: RouteName[] = ['command hook', 'status line', 'MCP'];
  if (settings['bridge.enabled']) atStart.push('bridge');
  const arrived = new Set<RouteName>();
  const folder = mkdtempSync(join(tmpdir(), 'sentinel-trial-'));
  const [listener, terminal, launchId] = [new Listener(new Log(home)), new Terminal(), basename(folder)];
  try {
    await listener.start();
    const wired = await wire(request, folder, listener, arrived);
    let hasExited = false;
    const variables = { ...env, ...wired.env, [LAUNCH_VARIABLE]: launchId };
    terminal.spawn({ ...commandLine(program, wired.args), cwd, env: variables }, () => (hasExited = true));
    let deadline = performance.now() + startsWithin;
    while (!atStart.every((route) => arrived.has(route)) && performance.now() < deadline) {
      await sleep(lookEveryMs);
      const shown = (await terminal.screen()).lines.join('\n');
      const screen = excerpt(shown.replaceAll(/[\s\u2500-\u259F]+/g, ' '), 160);
      if (hasExited) return { outcome: 'exited', screen };
      if (arrived.size > 0) deadline = Math.min(deadline, performance.now() + restWithin);
      else if (dialog.test(shown))
        return /trust this/i.test(shown) ? { outcome: 'untrusted' } : { outcome: 'dialog', screen };
    }
    await terminal.stop();
    const routes = atStart.toSpliced(1, 0, 'HTTP hook');
    return { outcome: 'tried', arrived: Object.fromEntries(routes.map((route) => [route, arrived.has(route)])) };
  } finally {
    await terminal.stop();
    terminal.dispose();
    await endProcessesOf(launchId);
    listener.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
