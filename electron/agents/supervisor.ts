import { existsSync, mkdirSync } from 'node:fs';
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
import { Sweeper } from './sweeper';

export const agents: Record<AgentName, Agent> = { claude, gemini };

/** Starts, drives and ends each run's process. */
export function superviseAgents(host: Host): { endLeftovers(): void } {
  const { effects, runs, store, log } = host;
  const decide = keepGates(host);
  const drivers = new Map<string, AgentDriver>();
  const sweeper = new Sweeper(host);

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
    const exited = (code: number | undefined, crashed: boolean, hadProcess = true): void => {
      drivers.delete(run.id);
      driver.close();
      const { phase, next } = run.state.process;
      const goesOn = next !== undefined || (crashed && (phase === 'running' || phase === 'starting'));
      if (hadProcess) sweeper.sweep(run, goesOn);
      else sweeper.discard(folder);
      run.dispatch({ type: 'agent.exited', code, crashed });
    };
    if (run.state.process.phase !== 'starting') return exited(undefined, false, false);

    const markers = { [LAUNCH_VARIABLE]: launchId, SENTINEL_RUN: run.id, SENTINEL_HOME: store.home };
    const command = { ...commandLine(program, driver.args), cwd, env: { ...env, ...driver.env, ...markers } };
    run.ensureTerminal().spawn(
      command,
      ({ code, signal }) => explainExit(run, code, () => exited(code, code !== 0 || Boolean(signal))),
      (pid) => {
        run.pid = pid;
        sweeper.noteClient(folder, pid);
      },
    );
    drivers.set(run.id, driver);
  }

  async function stop(run: RunHandle): Promise<void> {
    const { launchId } = run.state.process;
    const driver = drivers.get(run.id);
    if (!driver || !launchId || run.pid === undefined) return;
    // Windows can only find a process's children while it lives.
    if (process.platform === 'win32') await endProcessesOf(launchId, run.pid);
    else await sweeper.noteJobs(run, launchId, run.pid);
    if (drivers.get(run.id) === driver) await run.terminal?.stop();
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
    await sweeper.finished();
    for (const run of runs.list()) run.save();
  });

  return {
    endLeftovers() {
      for (const run of runs.list()) sweeper.sweep(run, true);
    },
  };
}
