import { access } from 'node:fs/promises';
import { second } from '@core/format';
import { phrase } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { errorCode } from '../store/trouble';
import type { Host } from './host';
import type { RunHandle } from './run-handle';

const lookEvery = 5 * second;

/** Warns, once, when a live run's folder is deleted or its drive is unplugged. The agent itself would go on. */
export function watchProjectFolders(host: Host): void {
  const warned = new WeakSet<RunHandle>();

  async function look(run: RunHandle): Promise<void> {
    const folder = run.state.process.root ?? run.state.project;
    const isGone = (await access(folder).catch(errorCode)) === 'ENOENT';
    if (!isGone) return void warned.delete(run);
    if (warned.has(run) || !isLive(run.state)) return;
    warned.add(run);
    const text = phrase('The folder {{folder}} is gone. Put it back, or end the run; its history is kept.', { folder });
    run.dispatch({ type: 'notice.raise', kind: 'warning', text });
  }

  // One after the other, so that a network drive that hangs ties up a single thread.
  async function lookAtAll(): Promise<void> {
    for (const run of host.runs.list()) if (isLive(run.state)) await look(run);
    timer.refresh();
  }

  const timer = setTimeout(() => void lookAtAll(), lookEvery);
  host.onClose(() => clearTimeout(timer));
}
