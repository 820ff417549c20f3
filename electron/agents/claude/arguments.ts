import type { PermissionMode } from '@core/run/permission-mode/feature';
import type { LaunchOptions } from '@core/run/process/feature';
import { type Argument, parseArguments, spell } from './option-table';

const skipsPermissions = '--dangerously-skip-permissions';
const maySkipPermissions = '--allow-dangerously-skip-permissions';

/** These pick a conversation, make a worktree or fill the prompt box. */
const firstLaunchOnly = [
  ['--resume', '-r', '--continue', '-c', '--fork-session', '--session-id', '--from-pr', '--teleport'],
  ['--worktree', '-w', '--tmux', '--prefill'],
].flat();

const without = (parsed: Argument[], names: string[]): Argument[] =>
  parsed.filter(({ name = '' }) => !names.includes(name));

/** Takes an option out of the user's arguments, in either spelling, and gives its last value. */
export function takeOption(args: string[], names: string[]): { rest: string[]; value?: string } {
  const parsed = parseArguments(args);
  const value = parsed.findLast(({ name = '' }) => names.includes(name))?.value;
  return { rest: spell(without(parsed, names)), value };
}

/** The mode that the user named for the run's start, if any. */
export function namedMode({
  permissionMode,
  args,
}: Pick<LaunchOptions, 'permissionMode' | 'args'>): string | undefined {
  if (parseArguments(args).some(({ name }) => name === skipsPermissions)) return 'bypassPermissions';
  return permissionMode ?? takeOption(args, ['--permission-mode']).value;
}

interface Launch {
  options: LaunchOptions;
  /** The user's arguments, less `--settings`. */
  args: string[];
  isFirst: boolean;
  runId: string;
  model?: string;
  resume?: string;
  effort?: string;
  /** Where the run's permission mode stands by now. */
  mode?: PermissionMode;
  /** The client saves its copy of a conversation only with the next prompt; until then it must be made again. */
  isCopyUnsaved?: boolean;
}

export function clientArguments(launch: Launch): string[] {
  const { options, args, isFirst, runId, model, resume, effort, mode, isCopyUnsaved } = launch;
  const replaced = [
    ...(isFirst ? [] : firstLaunchOnly),
    ...(model ? ['--model'] : []),
    ...(mode ? ['--permission-mode', skipsPermissions] : []),
  ];
  // A first prompt must not be sent again.
  const own = without(parseArguments(args), replaced).filter(({ name }) => isFirst || name);
  // A copy, since the terminal that began it may still be writing to it.
  const copy =
    (isFirst || isCopyUnsaved) && options.conversation ? ['--resume', options.conversation, '--fork-session'] : [];
  const wayBack = mode && namedMode({ ...options, args }) === 'bypassPermissions' ? [maySkipPermissions] : [];
  const chosen = {
    '--model': model,
    '--resume': resume,
    '--effort': own.some(({ name }) => name === '--effort') ? undefined : effort,
    '--permission-mode': mode ?? options.permissionMode,
    '--worktree': isFirst && options.worktree ? `sentinel-${runId}` : undefined,
  };
  const added = Object.entries(chosen).flatMap(([flag, value]) => (value ? [flag, value] : []));
  return [...spell(own), ...copy, ...wayBack, ...added];
}
