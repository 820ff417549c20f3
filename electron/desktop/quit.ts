import { baseName } from '@core/format';
import { t } from '@core/i18n';
import { phrase, Refusal } from '@core/phrase';
import { isLive } from '@core/process/feature';
import type { RunView } from '@core/run/view';
import { app, dialog } from 'electron';
import { z } from 'zod';
import type { Host } from '../host/host';
import { runViews } from './run-views';

/** A run that will go on by itself later counts too. */
export const isUnderWay = (run: RunView): boolean =>
  run.summary.until !== undefined || (isLive(run) && run.summary.state !== 'idle');

async function userAgrees(projects: string): Promise<boolean> {
  if (process.platform === 'darwin') app.focus({ steal: true });
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    title: t('Quit Sentinel?'),
    message: t('Work is under way in {{projects}}.', { projects }),
    detail: t('Quitting stops it. You can resume each run the next time you start Sentinel.'),
    buttons: [t('Keep running'), t('Quit')],
    defaultId: 0,
    cancelId: 0,
    noLink: true,
  });
  return response === 1;
}

export function addQuitCommand(host: Host): void {
  let asking: Promise<boolean> | undefined;
  const input = z.object({ force: z.boolean().optional() });
  host.commands.add('app.quit', { input, cli: true }, async ({ force }, caller) => {
    const busy = force ? [] : runViews(host).filter(isUnderWay);
    if (busy.length > 0) {
      const projects = [...new Set(busy.map(({ project }) => baseName(project)))].join(', ');
      if (caller.via === 'cli') {
        throw new Refusal(phrase('Work is under way in {{projects}}. Add --force to quit anyway.', { projects }));
      }
      asking ??= userAgrees(projects).finally(() => (asking = undefined));
      if (!(await asking)) return;
    }
    // The caller gets its answer first.
    setImmediate(() => app.quit());
  });
}
