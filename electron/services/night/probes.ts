import { join } from 'node:path';
import { fine, routeFindings, warning } from '@core/app/night/findings';
import type { Finding, Remedy } from '@core/app/night/types';
import { type Phrase, phrase } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { folderOf } from '@core/run/workspace/feature';
import type { SettingKey } from '@core/settings/schema';
import type { Host } from '../../host/host';
import type { ProbeSite } from '../../host/probe';
import { projectKey } from '../../store/project-key';
import { readBatteries } from '../../system/battery';
import { fieldsOf } from '../../system/git';
import { suggestCommands } from '../../system/project-scripts';
import { probeSandbox } from '../../system/sandbox';
import { gigabyte } from '../../workspace/ledger';
import { look, placeholder } from '../../workspace/survey';
import { failureOf } from '../../workspace/workspace';
import { tryCheck } from '../verify/baseline';

const sets = (label: Phrase, key: SettingKey, value: unknown, project: string): Remedy => ({
  label,
  name: 'settings.set',
  input: { key, value, project },
});

const switchedOff = (subject: string, text: Phrase, key: SettingKey, project: string): Finding =>
  warning(
    subject,
    text,
    phrase('Turn {{key}} on for this project.', { key }),
    sets(phrase('Turn on'), key, true, project),
  );

async function routes(host: Host, { project, env }: ProbeSite): Promise<Finding[]> {
  const { tryRoutes } = await import('../../agents/claude/route-trial');
  const settings = { ...host.settings.for(project), 'permit.enabled': true };
  const trial = await tryRoutes({ cwd: project, env, settings, home: host.store.home });
  const trust = trial.outcome === 'tried' ? [fine('trust', phrase('Claude Code starts here without a question'))] : [];
  return [...trust, ...routeFindings(trial, project)];
}

async function sandbox({ settings }: Host, { project, env }: ProbeSite): Promise<Finding[]> {
  if (settings.layers.projects[projectKey(project)]?.['permit.enabled'] === false)
    return [
      switchedOff('permit', phrase('The permit is off here, so ordinary work will wait'), 'permit.enabled', project),
    ];
  const probe = await probeSandbox(env);
  if (probe.sandboxed) return [fine('sandbox', phrase('The sandbox held a real command'))];
  const text = phrase('The permit covers only listed commands. {{lack}}', { lack: probe.reason });
  const listed = settings.for(project)['permit.commands'];
  const suggested = (await suggestCommands(project)).filter((command) => !listed.includes(command));
  if (suggested.length === 0) return [warning('sandbox', text, phrase('List what may run in permit.commands.'))];
  const fix = phrase('List what may run unconfined in permit.commands, such as: {{commands}}', {
    commands: suggested.join(', '),
  });
  const allow = sets(phrase('Always allow here'), 'permit.commands', [...listed, ...suggested], project);
  return [warning('sandbox', text, fix, allow)];
}

async function checkpoints(host: Host, { project }: ProbeSite): Promise<Finding[]> {
  const settings = host.settings.for(project);
  if (!settings['checkpoints.enabled'])
    return [switchedOff('checkpoints', phrase('Checkpoints are turned off.'), 'checkpoints.enabled', project)];
  const workspace = host.workspaces.at(project);
  // No run has this id, so the next tidying takes the checkpoint away.
  const visitor = { runId: 'preflight', maxBytes: settings['checkpoints.maxGigabytes'] * gigabyte };
  try {
    const gaps = await workspace.gaps((await workspace.take(visitor, 'start')).checkpoint);
    if (gaps.length === 0) return [fine('checkpoints', phrase('A checkpoint holds every file'))];
    const paths = `${gaps
      .slice(0, 5)
      .map(({ path }) => path)
      .join(', ')}${gaps.length > 5 ? ', …' : ''}`;
    return [
      { verdict: 'note', subject: 'checkpoints', text: phrase('A checkpoint holds all but: {{paths}}', { paths }) },
    ];
  } catch (error) {
    const fix = phrase('Put that right, or nothing here can be undone and each deletion will wait.');
    return [
      warning('checkpoints', phrase('No checkpoint could be taken: {{cause}}', { cause: failureOf(error) }), fix),
    ];
  }
}

async function uncommitted({ git }: Host, { project }: ProbeSite): Promise<Finding[]> {
  const status = await git
    .text(project, ['status', '--porcelain', '-z', '--no-renames', '-uall', '.'])
    .catch(() => undefined);
  if (status === undefined) return [];
  const isPlaceholder = (path: string) => placeholder.test(path) && look(join(project, path))?.size === 0;
  const n = fieldsOf(status).filter((entry) => !isPlaceholder(entry.slice('?? '.length))).length;
  if (n === 0) return [fine('git', phrase('All work is committed'))];
  const fix = phrase("Commit or stash them, or the agent's commits may take them along.");
  return [warning('git', phrase('Uncommitted changes: {{n}}', { n }), fix)];
}

function secondRun({ runs }: Host, { project }: ProbeSite): Finding[] {
  const here = runs.list().filter(({ state }) => isLive(state) && folderOf(state) === project);
  if (here.length < 2) return [];
  const text = phrase("{{n}} runs share this folder, and can overwrite each other's work", { n: here.length });
  const remedies = here.map((run): Remedy => {
    const { name } = run.view().summary;
    return { label: phrase('Show {{name}}', { name }), name: 'window.show', input: { name: 'session', runId: run.id } };
  });
  return [warning('runs', text, phrase('End all but one, or start the others in worktrees.'), ...remedies)];
}

export async function probeCheck(host: Host, { project, env }: ProbeSite, signal: AbortSignal): Promise<Finding[]> {
  const settings = { ...host.settings.for(project), 'permit.enabled': true };
  const trial = await tryCheck(host, project, { settings, env, signal });
  if (trial.result === 'no-check') {
    const { suggestion: command } = trial;
    const text = phrase('No check is set, so the work here will end unchecked');
    if (!command) return [{ verdict: 'note', subject: 'check', text }];
    const use = sets(phrase('Use {{command}}', { command }), 'verify.command', command, project);
    return [warning('check', text, phrase('Set verify.command, for example to: {{command}}', { command }), use)];
  }
  const { command } = trial;
  if (trial.result === 'passed') return [fine('check', phrase('The check passes: {{command}}', { command }))];
  if (trial.result === 'not-run') {
    const text = phrase('The check could not be run: {{cause}}', { cause: trial.obstacle });
    return [warning('check', text, phrase('Put that right, or the work here will end unchecked.'))];
  }
  if (trial.check.timedOut) {
    const text = phrase('{{command}} ran out of time.', { command });
    return [warning('check', text, phrase('Raise verify.timeoutMinutes, or all work here will end as failing.'))];
  }
  const text = phrase('The check fails already: {{command}}', { command });
  return [
    warning('check', text, phrase('Mend it first, or leave it: these failures will not be blamed on the agent.')),
  ];
}

/** By the subject under which one that does not answer is named. */
export const projectProbes = { claude: routes, sandbox, checkpoints, git: uncommitted, runs: secondRun };

export async function probePower(): Promise<Finding[]> {
  const batteries = await readBatteries().catch(() => []);
  const draining = batteries.find(({ acConnected }) => acConnected === false);
  if (!draining) return [fine('battery', phrase('The computer is not running on a battery'))];
  return [
    warning('battery', phrase('The computer is running on its battery'), phrase('Plug it in, and leave the lid open.')),
  ];
}
