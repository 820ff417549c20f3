import { existsSync } from 'node:fs';
import { routeFindings } from '@core/app/night/findings';
import { english } from '@core/phrase';
import { whyStuck } from '@core/run/rescue/rescue';
import { noRunStarts } from '@core/settings/layers';
import type { Settings } from '@core/settings/schema';
import { isDiskTrouble } from '../../store/trouble';
import type { Env } from '../../system/environment';
import { type Cli, table, type Verb } from '../context';

type Finding = [verdict: 'ok' | 'note' | 'FAIL', subject: string, detail: string];

async function checkStore(home: string): Promise<Finding> {
  const { requireWritable } = await import('../../store/store');
  try {
    if (existsSync(home)) requireWritable(home);
    return ['ok', 'store', home];
  } catch (error) {
    return ['FAIL', 'store', (error as Error).message];
  }
}

async function checkApp(cli: Cli): Promise<Finding> {
  try {
    const pid = await cli.runningApp();
    return pid ? ['ok', 'app', `running as process ${pid}`] : ['note', 'app', 'not running'];
  } catch (error) {
    return ['FAIL', 'app', (error as Error).message];
  }
}

async function checkRoutes({ cwd, home }: Cli, settings: Settings, env: Env): Promise<Finding[]> {
  try {
    const { tryRoutes } = await import('../../agents/claude/route-trial');
    const trial = await tryRoutes({ cwd, env, settings, home });
    if (trial.outcome === 'untrusted')
      return [['note', 'routes', 'not tried, as Claude Code does not trust this folder; run doctor in a project']];
    return routeFindings(trial, cwd).map((finding): Finding => {
      const { subject, text } = finding;
      if (finding.verdict !== 'warning') return [finding.verdict, subject, english(text)];
      // Without the bridge, everything still works.
      return [subject === 'bridge' ? 'note' : 'FAIL', subject, `${english(text)}. ${english(finding.fix)}`];
    });
  } catch (error) {
    return [['FAIL', 'routes', (error as Error).message]];
  }
}

async function examine(cli: Cli): Promise<Finding[]> {
  const [{ checkClient }, { locate }, { findExecutable }, { cleanEnvironment }, { openSettings }] = await Promise.all([
    import('../../agents/client-check'),
    import('../../agents/locate'),
    import('../../system/executables'),
    import('../../system/environment'),
    import('../offline-settings'),
  ]);
  const env = cleanEnvironment(cli.env);
  const stored = openSettings(cli.home).settings;
  const settings = stored.for();
  const client = await checkClient(settings, env);
  const curl = findExecutable('curl', env);
  const gemini = locate({ program: 'gemini', variable: 'SENTINEL_GEMINI' }, settings, env);
  const app = await checkApp(cli);
  const clientDetails = {
    ok: `${client.version ?? 'unknown version'} at ${client.path}`,
    missing: 'not found; install Claude Code, or set paths.claude or SENTINEL_CLAUDE',
    'too-old': `${client.version} is older than ${client.minimum}; run "claude update"`,
  };
  const findings: Finding[] = [
    [client.verdict === 'ok' ? 'ok' : 'FAIL', 'claude', clientDetails[client.verdict]],
    curl ? ['ok', 'curl', curl] : ['FAIL', 'curl', 'not found; without it runs are unsupervised'],
    gemini ? ['ok', 'gemini', gemini] : ['note', 'gemini', 'not found; only a cascade with a Gemini step needs it'],
    ...(client.verdict === 'ok' ? await checkRoutes(cli, stored.for(cli.cwd), env) : []),
    await checkStore(cli.home),
    ...(stored.layers.unreadable ?? []).map(({ cause }): Finding => ['FAIL', 'settings', english(noRunStarts(cause))]),
    app,
  ];
  if (app[0] !== 'ok') return findings;
  for (const problem of await cli.call('problem.list', {}))
    findings.push([isDiskTrouble(problem) ? 'FAIL' : 'note', 'app', english(problem)]);
  for (const run of await cli.call('run.list', {})) {
    const { id } = run;
    const { phase, unsupervised, bridge } = run.process;
    const stuck = whyStuck(run);
    if (stuck) findings.push(['FAIL', `run ${id}`, `stuck: ${english(stuck.detail ?? stuck.title)}`]);
    else if (unsupervised) findings.push(['FAIL', `run ${id}`, 'unsupervised: no hook has arrived']);
    else if (phase === 'running')
      findings.push(['ok', `run ${id}`, `hooks arrive; acting ${bridge ? 'through the bridge' : 'by typing'}`]);
  }
  return findings;
}

export const doctorVerb: Verb = (program, cli) => {
  program
    .command('doctor')
    .description('check the set-up, and try each route from Claude Code in this folder')
    .action(async () => {
      const findings = await examine(cli);
      cli.print(table(findings));
      const failed = findings.filter(([verdict]) => verdict === 'FAIL');
      if (failed.length > 0) throw new Error(failed.map(([, subject, detail]) => `${subject}: ${detail}`).join('\n'));
    });
};
