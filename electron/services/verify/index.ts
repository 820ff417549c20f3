import { noTestsFlag } from '@core/features/verify/flags';
import type { Finding } from '@core/features/verify/state';
import { excerpt, second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { gaveUpNoted, giveUpTool } from '@core/prompts/verify';
import { maxTextLength } from '@core/run/inbox/feature';
import { currentCheck } from '@core/run/outcome/selectors';
import type { Flag } from '@core/run/outcome/types';
import { folderOf } from '@core/run/workspace/feature';
import type { ChangedFile, Checkpoint } from '@core/run/workspace/types';
import { z } from 'zod';
import type { AgentTool } from '../../host/agent-tool';
import type { Host } from '../../host/host';
import type { RunHandle } from '../../host/run-handle';
import { failureOf } from '../../workspace/workspace';
import { visitorOf } from '../../workspace/workspaces';
import { takeCheckpoint } from '../checkpoints';
import type { Service } from '../service';
import { failedBefore, forgetOldFailure } from './baseline';
import { flagsBetween, runCheck, suggestCheck } from './check';

/** While a window shows the runs. */
const refreshEvery = 30 * second;

const giveUpInput = z.object({
  reason: z.string().trim().min(1).max(maxTextLength).describe('What stands in the way, and what you tried'),
});

const giveUp: AgentTool<typeof giveUpInput> = {
  name: 'give_up',
  description: giveUpTool,
  input: giveUpInput,
  call({ reason }, run) {
    run.dispatch({ type: 'agent.gaveUp', reason: excerpt(reason, 2000) });
    return gaveUpNoted;
  },
};

const visitor = (run: RunHandle) => visitorOf(run.state, run.settings);
const workspaceOf = (host: Host, run: RunHandle) => host.workspaces.at(folderOf(run.state));
const isWork = ({ withheld }: ChangedFile): boolean => withheld !== 'ignored';

const capture = async (host: Host, run: RunHandle): Promise<Checkpoint | undefined> =>
  run.settings['checkpoints.enabled'] ? takeCheckpoint(host, run, 'turn') : undefined;

async function flagsOfFiles(host: Host, run: RunHandle, to = run.state.workspace.latest): Promise<Flag[]> {
  const workspace = workspaceOf(host, run);
  const [from] = workspace.checkpoints(run.id);
  const command = run.settings['verify.command'];
  return from && to ? flagsBetween(workspace, visitor(run), { from, to, command }) : [];
}

/**
 * Files that change during a pass may be the check's own output or somebody's edit. A second run tells which: what
 * it writes again, or adds under a new name, is its own.
 */
async function examine(host: Host, run: RunHandle, command: string, signal: AbortSignal): Promise<Finding> {
  const { project, permit } = run.state;
  // A permit that was just switched off still confines the agent until its next launch.
  const settings = { ...run.settings, 'permit.enabled': run.settings['permit.enabled'] || permit.terms !== undefined };
  const env = { ...(run.env ?? (await host.environment)), ...run.state.assignment.task?.variables };
  async function once() {
    const before = await capture(host, run);
    const result = await runCheck(host, { folder: folderOf(run.state), command, settings, env, signal });
    signal.throwIfAborted();
    const after = await capture(host, run);
    const tree = run.state.workspace.workTree;
    const changes = before && after ? await workspaceOf(host, run).changes(visitor(run), before, after) : [];
    return { result, after, tree, written: changes.filter(isWork) };
  }

  const first = await once();
  const { result, after, tree, written } = first.result.passed && first.written.length > 0 ? await once() : first;
  const isItsOwn = ({ path, status }: ChangedFile): boolean =>
    status === 'added' || first.written.some((file) => file.path === path);
  if (result.passed && !written.every(isItsOwn)) throw new Refusal(phrase('Files kept changing while it ran.'));

  if (result.passed) forgetOldFailure(host, project);
  const { failures: _failures, showsTests, ...facts } = result;
  return {
    check: { ...facts, failedBefore: failedBefore(host, project, result), checkpoint: after?.id, tree },
    flags: [...(result.passed && !showsTests ? [noTestsFlag] : []), ...(await flagsOfFiles(host, run, after))],
  };
}

/** No checkpoint is taken: what the user changes in a run's folder while it rests is not the run's work. */
async function refresh(host: Host, run: RunHandle): Promise<void> {
  const { outcome, turn, verify, workspace: facts } = run.state;
  const { latest, workTree } = facts;
  const isBound = outcome.check?.checkpoint !== undefined && outcome.check.tree === workTree;
  if (!latest || !isBound || turn.current || verify.attempt || !run.settings['checkpoints.enabled']) return;
  const workspace = workspaceOf(host, run);
  const compare = async () => {
    const now = await workspace.now(visitor(run));
    return now.tree !== latest.tree && (await workspace.changes(visitor(run), latest, now)).some(isWork);
  };
  const hasChanged = await compare().catch(() => undefined);
  const isSameState = host.runs.find(run.id) === run && run.state.workspace.latest === latest;
  if (isSameState && hasChanged !== undefined) run.dispatch({ type: 'outcome.compared', hasChanged });
}

export const verifyService: Service = (host) => {
  const { commands, effects, runs, world } = host;
  const underWay = new Map<string, AbortController>();
  const isOpen = (run: RunHandle): boolean => runs.find(run.id) === run;
  host.tools.push(giveUp);

  effects.handle('verify.capture', async ({ id }, run) => {
    await capture(host, run);
    if (isOpen(run)) run.dispatch({ type: 'verify.captured', id });
  });
  effects.handle('verify.run', async ({ id, command }, run) => {
    const control = new AbortController();
    underWay.set(run.id, control);
    const finding = await examine(host, run, command, control.signal).catch((error: unknown) => ({
      obstacle: failureOf(error),
    }));
    if (underWay.get(run.id) === control) underWay.delete(run.id);
    if (isOpen(run) && !control.signal.aborted) run.dispatch({ type: 'verify.finished', id, finding });
  });
  effects.handle('verify.cancel', (_effect, run) => underWay.get(run.id)?.abort());
  effects.handle('flags.find', async (_effect, run) => {
    const { workTree } = run.state.workspace;
    const ofFiles = await flagsOfFiles(host, run);
    if (!isOpen(run) || run.state.workspace.workTree !== workTree) return;
    const ofCheck = currentCheck(run.state) ? run.state.outcome.flags.filter(({ kind }) => kind === 'no-tests') : [];
    run.dispatch({ type: 'outcome.flagged', flags: [...ofCheck, ...ofFiles] });
  });
  runs.on('removed', () => {
    for (const [runId, control] of underWay) if (!runs.find(runId)) control.abort();
  });

  async function refreshAll(): Promise<void> {
    await Promise.all(runs.list().map((run) => refresh(host, run)));
  }
  let timer: NodeJS.Timeout | undefined;
  world.on('changed', (key) => {
    if (key !== 'isWatched') return;
    clearInterval(timer);
    if (!world.state.isWatched) return;
    timer = setInterval(() => void refreshAll(), refreshEvery);
    void refreshAll();
  });
  host.onClose(() => {
    clearInterval(timer);
    for (const control of underWay.values()) control.abort();
  });

  commands.add('outcome.refresh', { input: z.object({}), cli: true }, refreshAll);
  commands.add(
    'verify.suggest',
    { input: z.object({ project: z.string() }) },
    async ({ project }) => (await suggestCheck(project)) ?? null,
  );
};
