import { t, translate } from '@core/i18n';
import { Refusal } from '@core/phrase';
import { app, dialog } from 'electron';
import { causeOf } from '../store/trouble';
import { cliFlag } from './paths';

/** Says why the app cannot start, and ends it. The `sentinel` command waits for the exit, so it gets no dialog. */
export async function giveUp(error: unknown): Promise<void> {
  const cause = translate(error instanceof Refusal ? error.reason : causeOf(error));
  const title = t('Sentinel could not start');
  console.error(`${title}. ${cause}`);
  if (!process.argv.includes(cliFlag)) {
    await app.whenReady();
    dialog.showErrorBox(title, cause);
  }
  app.exit(1);
}
