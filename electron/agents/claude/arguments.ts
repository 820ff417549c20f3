import type { LaunchOptions } from '@core/run/process/feature';

/** Takes an option out of the user's arguments, in either spelling, and gives its last value. */
export function takeOption(args: string[], names: string[], hasValue = true): { rest: string[]; value?: string } {
  const result: { rest: string[]; value?: string } = { rest: [] };
  for (let at = 0; at < args.length; at++) {
    const [name = '', ...inline] = (args[at] ?? '').split('=');
    if (!names.includes(name)) result.rest.push(args[at] ?? '');
    else if (inline.length > 0) result.value = inline.join('=');
    else if (hasValue && args[at + 1]?.startsWith('-') === false) result.value = args[++at];
  }
  return result;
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
  /** The client saves its copy of a conversation only with the next prompt; until then it must be made again. */
  isCopyUnsaved?: boolean;
}

/** Options that pick a conversation or make a worktree hold for the first launch only. */
export function clientArguments({
  options,
  args,
  isFirst,
  runId,
  model,
  resume,
  effort,
  isCopyUnsaved,
}: Launch): string[] {
  let own = model ? takeOption(args, ['--model']).rest : args;
  if (!isFirst) {
    own = takeOption(own, ['--resume', '-r', '--session-id', '--worktree', '-w']).rest;
    own = takeOption(own, ['--continue', '-c', '--fork-session'], false).rest;
    // A leading word is a first prompt, which must not be sent again.
    if (own[0]?.startsWith('-') === false) own = own.slice(1);
  }
  // A copy, since the terminal that began it may still be writing to it.
  if ((isFirst || isCopyUnsaved) && options.conversation)
    own = [...own, '--resume', options.conversation, '--fork-session'];
  const chosen = {
    '--model': model,
    '--resume': resume,
    '--effort': own.includes('--effort') ? undefined : effort,
    '--permission-mode': options.permissionMode,
    '--worktree': isFirst && options.worktree ? `sentinel-${runId}` : undefined,
  };
  return [...own, ...Object.entries(chosen).flatMap(([flag, value]) => (value ? [flag, value] : []))];
}
