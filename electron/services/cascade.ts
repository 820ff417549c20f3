import type { Events } from '@core/engine/types';
import { phrase } from '@core/phrase';
import { clientVariables } from '../agents/claude/user-settings';
import { defaultUsableWindow, modelWindow } from '../agents/claude/windows';
import { gemini } from '../agents/gemini';
import { locate } from '../agents/locate';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import { cleanEnvironment } from '../system/environment';
import type { Service } from './service';

async function inspectGemini(host: Host, run: RunHandle): Promise<Omit<Events['gemini.inspected'], 'gate'>> {
  const env = cleanEnvironment(run.env ?? (await host.environment));
  if (!locate(gemini, run.settings, env)) return { missing: phrase('Gemini CLI was not found.') };
  const { obstacleToHooks } = await import('../agents/gemini/user-settings');
  return { unguarded: obstacleToHooks(run.state.process.root ?? run.state.project, env) };
}

async function measureSteps(host: Host, run: RunHandle): Promise<void> {
  const env = clientVariables(run.state.project, run.env ?? (await host.environment));
  const windows = run.settings['cascade.steps'].flatMap(({ model }) => {
    const size = modelWindow(model, env);
    return size ? [[model, defaultUsableWindow(size)] as const] : [];
  });
  host.world.set('stepWindows', { ...host.world.state.stepWindows, ...Object.fromEntries(windows) });
}

export const serveCascade: Service = (host) => {
  host.effects.handle('gemini.inspect', async ({ gate }, run) => {
    // The launch meets the same error, and reports it.
    const found = await inspectGemini(host, run).catch(() => ({}));
    run.dispatch({ type: 'gemini.inspected', gate, ...found });
  });

  const seen = new WeakSet<object>();
  host.runs.on('changed', (run) => {
    if (!run.settings['cascade.inPlace'] || seen.has(run.settings)) return;
    seen.add(run.settings);
    measureSteps(host, run).catch((error: unknown) => host.log.error("Could not tell the steps' windows", error));
  });
};
