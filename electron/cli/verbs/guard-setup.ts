import { verdictsIn } from '@core/guard/verdicts';
import type { Verb } from '../context';
import { openSettings } from '../offline-settings';
import { addGuardVerb } from './guard';

export const guardVerb: Verb = (program, cli) =>
  addGuardVerb(program, {
    sentinelDirs: [cli.home],
    settings() {
      const settings = openSettings(cli.home).settings.for(cli.cwd);
      return { verdicts: verdictsIn(settings), rules: settings['permissions.rules'] };
    },
  });
