import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { phrase, Refusal } from '@core/phrase';
import type { AgentEffects, AgentName } from '@core/run/agent/events';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { ownerOnlyFolder } from '../store/home';
import { causeOf } from '../store/trouble';
import { cleanEnvironment } from '../system/environment';
import { commandLine } from '../system/executables';
import { endProcessesOf, LAUNCH_VARIABLE } from '../system/orphans';
import type { Agent, AgentDriver } from './agent';
import { claude } from './claude';
import { explainExit } from './claude/refusals';
import { keepGates } from './gatekeeper';
import { gemini } from './gemini';
import { launchFolder } from './launch-folder';
import { locate } from './locate';

export const agents: Record<AgentName, Agent> = { claude, gemini };

/** Starts, drives and ends each run's process. */
export function superviseAgents(host: Host): { endLeftovers(): void } {
  const { effects, runs, store, log } = host;
  const decide = keepGates(host);
  const drivers = new Map<string, AgentDriver>();
  const cleanups = new Set<Promise<unknown>>();

  function cleanUp(run: RunHandle, launchId: string, pid?: number): void {
    const cleanup = endProcessesOf(launchId, pid)
      .then(() => rmSync(join(store.runFolder(run.id), launchId), { recursive: true, force: true }))
      .catch((error: unknown) => log.error(`Could not clean up after ${launchId}`, error))
      .finally(() => cleanups.delete(cleanup));
    cleanups.add(cleanup);
  }

  async function launch(request: AgentEffects['agent.launch'], run: RunHandle): Promise<void> {
    const { launchId } = request;
    const agent = agents[request.agent];
    const env = cleanEnvironment({ ...(run.env ?? (await host.environment)), ...run.state.assignment.task?.variables });
    const cwd = launchFolder(run);
    const program = locate(agent, run.settings, env);
    if (!existsSync(cwd)) throw new Refusal(phrase('There is no folder at {{folder}}.', { folder: cwd }));
    if (!program) throw new Refusal(phrase('{{program}} was not found.', { program: agent.program }));

    const folder = join(store.runFolder(run.id), launchId);
    mkdirSync(folder, ownerOnlyFolder);
    const driver = await agent.prepare({
      host,
      run,
      request,
      cwd,
      env,
      folder,
      decide: (...gate) => decide(run, ...gate),
    });
    const exited = (code: number | undefined, crashed: boolean): void => {
      drivers.delete(run.id);
      driver.close();
      cleanUp(run, launchId);
      run.dispatch({ type: 'agent.exited', code, crashed });
    };
    if (run.state.process.phase !== 'starting') return exited(undefined, false);

    const markers = { [LAUNCH_VARIABLE]: launchId, SENTINEL_RUN: run.id, SENTINEL_HOME: store.home };
    const command = { ...commandLine(program, driver.args), cwd, env: { ...env, ...driver.env, ...markers } };
    const pid = run
      .ensureTerminal()
      .spawn(command, ({ code, signal }) => explainExit(run, code, () => exited(code, code !== 0 || Boolean(signal))));
    drivers.set(run.id, driver);
    run.pid = pid;
  }

  async function stop(run: RunHandle): Promise<void> {
    // Windows can only find a process's children while it lives.
    const { launchId } = run.state.process;
    if (process.platform === 'win32' && launchId && drivers.has(run.id)) await endProcessesOf(launchId, run.pid);
    await run.terminal?.stop();
  }

  effects.handle('agent.launch', (request, run) =>
    launch(request, run).catch((error: unknown) => {
      log.error(`Could not launch ${request.agent}`, error);
      const reason =
        error instanceof Refusal
          ? error.reason
          : phrase('The agent could not be started: {{cause}}', { cause: causeOf(error) });
      run.dispatch({ type: 'agent.unavailable', reason });
    }),
  );
  effects.handle('agent.stop', (_effect, run) => stop(run));
  effects.handle('agent.send', ({ messageId, text }, run) => drivers.get(run.id)?.send(messageId, text));
  effects.handle('agent.clear', (_effect, run) => drivers.get(run.id)?.clear?.());
  effects.handle('agent.compact', (_effect, run) => drivers.get(run.id)?.compact?.());
  effects.handle(
    'agent.refreshCache',
    ({ prompt }, run) => drivers.get(run.id)?.refreshCache?.(prompt) ?? run.dispatch({ type: 'cache.refreshed' }),
  );
  effects.handle('transcript.search', ({ messages }, run) => {
    const agent = agents[run.state.usage.contexts.at(-1)?.agent ?? 'claude'];
    const lost = messages.filter(
      ({ transcript, text, since }) => !transcript || !agent.received(transcript, text, since),
    );
    run.dispatch({ type: 'transcript.searched', missing: lost.map(({ id }) => id) });
  });

  host.onClose(async () => {
    for (const run of runs.list()) run.dispatch({ type: 'app.quitting' });
    await Promise.all(runs.list().map(stop));
    await Promise.all(cleanups);
    for (const run of runs.list()) run.save();
  });

  return {
    endLeftovers() {
      for (const run of runs.list()) {
        // A launch's folder goes only after its processes, and a crash can leave more than one.
        const launches = readdirSync(store.runFolder(run.id)).filter((name) => name.startsWith(`${run.id}-`));
        for (const launchId of launches) cleanUp(run, launchId);
      }
    },
  };
}
