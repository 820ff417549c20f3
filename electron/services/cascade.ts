import type { Events } from '@core/engine/types';
import { phrase } from '@core/phrase';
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

export const serveCascade: Service = (host) => {
  host.effects.handle('gemini.inspect', async ({ gate }, run) => {
    // The launch meets the same error, and reports it.
    const found = await inspectGemini(host, run).catch(() => ({}));
    run.dispatch({ type: 'gemini.inspected', gate, ...found });
  });

  const seen = new WeakSet<object>();
  host.runs.on('changed', ({ settings }) => {
    if (!settings['cascade.inPlace'] || seen.has(settings)) return;
    seen.add(settings);
    const windows = settings['cascade.steps'].flatMap(({ model }) => {
      const size = modelWindow(model);
      return size ? [[model, defaultUsableWindow(size)] as const] : [];
    });
    host.world.set('stepWindows', { ...host.world.state.stepWindows, ...Object.fromEntries(windows) });
  });
};
