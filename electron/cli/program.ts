import { Command } from 'commander';
import { version } from '../../package.json';
import type { Cli, Verb } from './context';
import { appVerbs } from './verbs/app';
import { budgetVerbs } from './verbs/budget';
import { checkVerb } from './verbs/check';
import { checkpointVerbs } from './verbs/checkpoints';
import { configVerb } from './verbs/config';
import { decisionVerbs } from './verbs/decisions';
import { doctorVerb } from './verbs/doctor';
import { guardVerb } from './verbs/guard';
import { hostVerbs } from './verbs/hosts';
import { nightVerb } from './verbs/night';
import { phoneVerb } from './verbs/phone';
import { queueVerb } from './verbs/queue';
import { reportVerb } from './verbs/report';
import { runVerbs } from './verbs/runs';
import { serveVerb } from './verbs/serve';
import { taskVerbs } from './verbs/tasks';
import { watchVerb } from './verbs/watch';

/** Verbs that also work after `/cr`. */
export const sessionVerbs: Verb[] = [
  runVerbs,
  queueVerb,
  decisionVerbs,
  watchVerb,
  budgetVerbs,
  reportVerb,
  checkpointVerbs,
  configVerb,
  checkVerb,
];

export const terminalVerbs: Verb[] = [
  appVerbs,
  ...sessionVerbs,
  nightVerb,
  taskVerbs,
  phoneVerb,
  hostVerbs,
  serveVerb,
  guardVerb,
  doctorVerb,
];

/** Throws instead of exiting, since it also runs inside the app. */
export function createProgram(cli: Cli, verbs: Verb[], program = new Command('sentinel')): Command {
  // These options count after a verb too, where `-V` would swallow text such as "-Verbose is broken".
  const versionFlags = cli.argv[0] === '-V' ? '-V, --version' : '--version';
  program
    .description('Starts Claude Code runs and keeps them going while you are away.')
    .version(version, versionFlags)
    .option('--run <id>', 'the run to act on (default: the one this is called from, else the one in this folder)')
    .exitOverride();
  for (const addVerb of verbs) addVerb(program, cli);
  return program;
}
