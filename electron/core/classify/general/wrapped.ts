import type { Call } from '../call';
import { programName, setOf } from '../text';
import { runScript } from '../tools/shells';
import { destructive } from './vocabulary';

/** A wrapper's own arguments are no more than this, unless `--` ends them. */
const MOST_OWN_ARGUMENTS = 10;

/** Programs whose names are likelier to be another tool's subcommand or argument. */
const commonWords = setOf(`install set unset read test init format copy move rename convert patch fetch host ping
  serve watch script at batch time source . eval exec command local export import shift task render code up next http
  https hub port pkg stack snap swift dep cap func repo retry arch screen touch installer reg k md sort zip shutdown
  reboot halt env console bundle defaults parallel trap`);
const runsText = /^(-c|-C|-x|--?(command|cmd|exec|run|shell)|--|run|exec|ssh|shell|foreach)$/;
const takesNames =
  /^(help|man|docs?|explain|search|info|which|list|add|install|new|create|init|generate|completions?)$/;

/** Judges the command that a program we do not know seems to run: a known tool among its arguments. */
export function runWrapped(call: Call, isKnownTool: (name: string) => boolean): string | undefined {
  const { args } = call;
  // To a migration tool, `sqlite3` or `mysql` is the name of a driver.
  if (takesNames.test(args[0] ?? '') || /^(goose|migrate|dbmate|flyway|liquibase)$/.test(call.name)) return undefined;
  const dashes = args.indexOf('--');
  const own = args.slice(0, dashes < 0 ? MOST_OWN_ARGUMENTS : dashes + 2);
  // As a subcommand, `ssh` leads to another machine, and what follows it is the tool's own.
  const isRemote = own.includes('ssh') && own.some((arg) => /^(-c|-C|--command.*|--)$/.test(arg));
  const inner = isRemote ? call.remotely() : call.in();
  const isRunner = own.some((arg) => /^(exec|run)-\w+$|:(exec|run)$/.test(arg));
  for (const [at, arg] of own.entries()) {
    if (arg === '--help') return undefined;
    const text = arg.replace(/^--(command|cmd|exec|run)=/, '');
    if (text.includes(' ')) {
      if (text !== arg || isRunner || runsText.test(args[at - 1] ?? '')) runText(inner, text);
      continue;
    }
    const name = programName(arg);
    const isProgram = isKnownTool(name) && !commonWords.has(name) && !/^-|=/.test(arg) && !(isRemote && name === 'ssh');
    if (isProgram && at + 1 < args.length) return inner.run(args.slice(at));
    if (destructive.has(arg)) return undefined;
  }
  return undefined;
}

/** The text may not be a script at all, so it need not parse. */
function runText(call: Call, text: string): void {
  const { unclear } = call.inquiry;
  runScript(call, text);
  call.inquiry.unclear = unclear;
}
