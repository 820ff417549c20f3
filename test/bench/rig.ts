import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { _electron } from '@playwright/test';
import { launchCommand } from '../../scripts/lib/electron.mjs';
import { Sandbox, ScriptedModel, Sentinel, until } from '../support';

export const standIn = join(import.meta.dirname, 'stand-in.sh');

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A row of the results: `value` against `baseline`, whose ratio must be at most, or at least, a target. */
export const row = (measure, unit, value, baseline, target = {}) => ({ measure, unit, value, baseline, ...target });

export async function withRig(work) {
  const model = await ScriptedModel.start({ keepBodies: false });
  const sandbox = new Sandbox(model.url);
  const sentinel = new Sentinel(sandbox);
  try {
    return await work({ model, sandbox, sentinel });
  } finally {
    await sentinel.dispose();
    await sandbox.dispose();
    model.close();
  }
}

/** Takes turns between the contenders, so that a busy moment hits all alike. Gives each one's median. */
export async function alternate(rounds, contenders) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of contenders.entries()) samples[index].push(...[await measure()].flat());
  }
  return samples.map(median);
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function launchBare(sandbox, command, windows = 1) {
  const [executablePath, ...args] = launchCommand(join(import.meta.dirname, 'bare/main.mjs'));
  const env = { ...sandbox.env, BARE_COMMAND: JSON.stringify(command), BARE_WINDOWS: String(windows) };
  return _electron.launch({ executablePath, args, env, cwd: sandbox.project() });
}

export const closeWindows = (app) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().forEach((window) => window.close()));

/** Resolves when the page's terminal has drawn `part`. */
export const drawn = (page, part) =>
  page.waitForFunction((wanted) => document.querySelector('.xterm-rows')?.textContent.includes(wanted), part, {
    polling: 10,
    timeout: 300_000,
  });

/** Opens a run on the stand-in, and gives a function that reports a hook in its name. */
export async function standInRun(sentinel, project) {
  const { sandbox } = sentinel;
  await sentinel.output('config', '--project', project, 'set', 'bridge.enabled', 'off');
  const { stdout } = await sentinel.cliWith({ env: { SENTINEL_CLAUDE: standIn } }, 'open', project);
  const id = stdout.trim();
  const page = await sentinel.window(id);
  await drawn(page, 'READY');
  const launchId = await until(async () => (await sentinel.view(id)).process.launchId);
  const settings = JSON.parse(readFileSync(join(sandbox.sentinelHome, 'runs', id, launchId, 'settings.json'), 'utf8'));
  const { url, headers } = settings.hooks.Stop[0].hooks[0];
  const agent = new Agent({ keepAlive: true });
  const hook = (event, fields) =>
    new Promise((resolve, reject) => {
      const body = JSON.stringify({ hook_event_name: event, session_id: id, cwd: project, ...fields });
      request(url, { method: 'POST', headers, agent }, (response) => resolve(text(response)))
        .on('error', reject)
        .end(body);
    });
  return { id, page, hook };
}
