import type { Context, Events } from '../../engine/types';
import { type CheckResult, otherThan } from '../checks/feature';
import { isNotesPath } from '../notes/file';
import type { Milestones } from './feature';
import { type Evidence, isClosed, isUnderWay, type Step } from './steps';

const maxFiles = 40;
const maxChecks = 6;

function addFiles(evidence: Evidence, files: string[]): void {
  evidence.files = [...new Set([...evidence.files, ...files])].slice(-maxFiles);
}

function addCheck(evidence: Evidence, result: CheckResult): void {
  evidence.checks = [...otherThan(result.command, evidence.checks), ...(result.ok ? [result] : [])].slice(-maxChecks);
}

/** Who gets the credit for what happens now. */
function atWork({ steps, unclaimed }: Milestones): Evidence[] {
  const underWay = steps.filter(isUnderWay);
  return underWay.length > 0 ? underWay : [unclaimed];
}

/** For a step that the agent never marked as under way. */
export function claim(step: Step, { files, checks }: Evidence): void {
  if (step.files.length > 0 || step.checks.length > 0) return;
  addFiles(step, files);
  for (const result of checks) addCheck(step, result);
}

function noteChanges(state: Milestones, paths: string[]): void {
  const changed = new Set(paths);
  for (const step of state.steps.filter(({ files }) => files.some((file) => changed.has(file)))) {
    if (step.status === 'done') step.stale = true;
    else step.checks = [];
  }
  for (const evidence of atWork(state)) addFiles(evidence, paths);
  for (const evidence of [state.unclaimed, ...atWork(state)]) evidence.checks = [];
}

export function noteEdit(state: Milestones, { path }: { path: string }, ctx: Context): void {
  if (isNotesPath(path, ctx.run)) return;
  state.edited = [...(state.edited ?? []), path].slice(-maxFiles);
  noteChanges(state, [path]);
}

/** What the shell wrote, or anyone else. */
export function noteCheckpoint(state: Milestones, { folder, paths }: Events['checkpoint.taken']): void {
  const separator = folder.startsWith('/') ? '/' : '\\';
  const unheardOf = paths
    .map((path) => [folder, ...path.split('/')].join(separator))
    .filter((path) => !state.edited?.includes(path));
  if (paths.length > 0) state.edited = undefined;
  if (unheardOf.length > 0) noteChanges(state, unheardOf);
}

/** Sentinel's own pass speaks for every finished step. */
export function noteVerification(state: Milestones, { check }: Events['outcome.checked'], ctx: Context): void {
  if (!check.passed) return;
  for (const step of state.steps) {
    if (step.stale) step.checks = [];
    step.stale = undefined;
    step.stamp = undefined;
  }
  stampFiles(state.steps, ctx);
}

export function noteCheck(state: Milestones, { result }: { result: CheckResult }, ctx: Context): void {
  const concerned = result.ok ? atWork(state) : [state.unclaimed, ...state.steps.filter((step) => !isClosed(step))];
  for (const evidence of concerned) addCheck(evidence, result);
  if (!result.ok) return;
  const vouchesFor = ({ status, checks }: Step): boolean =>
    status === 'done' &&
    (checks.length === 0 ? result.kind === 'test' : checks.some(({ kind }) => kind === result.kind));
  const verified = state.steps.filter(vouchesFor);
  for (const step of verified) {
    if (step.stale) step.checks = [result];
    step.stale = undefined;
    step.stamp = undefined;
  }
  stampFiles(verified, ctx);
}

/** For where there are no checkpoints: no hook names what shell commands and the user's own editor change. */
export function stampFiles(steps: Step[], ctx: Context): void {
  const watched = steps.filter(({ status, stale, files }) => status === 'done' && !stale && files.length > 0);
  if (watched.length > 0) ctx.effect({ type: 'files.stamp', steps: watched.map(({ id, files }) => ({ id, files })) });
}

export function compareStamps(state: Milestones, { stamps }: { stamps: { id: string; stamp: string }[] }): void {
  for (const { id, stamp } of stamps) {
    const step = state.steps.find((candidate) => candidate.id === id && candidate.status === 'done');
    if (step && (step.stamp ??= stamp) !== stamp) step.stale = true;
  }
}
