import { formatTrace } from '@core/engine/trace';
import type { World } from '@core/engine/types';
import { z } from 'zod';
import { serveClientCheck } from './agents/client-check';
import { superviseAgents } from './agents/supervisor';
import { watchClock } from './host/clock';
import type { Host } from './host/host';
import { watchProjectFolders } from './host/project-folders';
import { forRun, serveRuns } from './host/run-commands';
import { services } from './services';
import { serveSettings } from './services/settings-commands';

/** No run decides anything by these, so none is woken for them. */
const onlyShown = new Set<keyof World>(['client', 'frontRun', 'isWatched', 'load', 'recentProjects']);

/** Registers what every run needs. */
export async function prepareHost(host: Host): Promise<void> {
  const { commands, effects, listener, settings, world } = host;
  await listener.start();
  host.onClose(() => listener.close());

  world.set('demo', process.env.SENTINEL_DEMO === '1');
  world.set('settings', settings.layers);
  settings.on('changed', () => world.set('settings', settings.layers));
  world.on('changed', (key) => onlyShown.has(key) || host.runs.tick());

  effects.handle('log.error', ({ message }, run) =>
    host.log.error(`Run ${run.id}: ${message}\n${formatTrace(run.trace.slice(-20))}`),
  );
  commands.add('run.trace', { input: forRun }, ({ runId }) => formatTrace(host.runs.get(runId).trace));
  commands.add('problem.dismiss', { input: z.object({ id: z.string() }) }, ({ id }) => host.problems.clear(id));
  commands.add(
    'problem.list',
    { input: z.object({}), cli: true },
    () => world.state.problems?.map(({ text }) => text) ?? [],
  );
  serveSettings(commands, settings);
  serveRuns(host);
  serveClientCheck(host);
}

/** Once whatever shows the runs listens: starts the services, and brings back the stored runs. */
export function openHost(host: Host): void {
  for (const startService of services) startService(host);
  const supervisor = superviseAgents(host);
  host.effects.requireAllHandled();
  host.runs.restore();
  supervisor.endLeftovers();
  host.settings.followEdits();
  watchClock(host);
  watchProjectFolders(host);
  if (!host.settings.for()['recovery.autoResume']) return;
  for (const run of host.runs.list())
    if (run.state.process.phase === 'interrupted') run.dispatch({ type: 'run.resume' });
}
