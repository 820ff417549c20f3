import type { Context, Run } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';
import { notify } from '../notices/feature';

/** Why Claude Code would not run as Sentinel launched it. Each has a launch that gets past it. */
export type LaunchRefusal = 'managed-mcp' | 'mods-off' | 'sideloading' | 'untrusted-worktree';

declare module '../../engine/types' {
  interface Events {
    /** Precedes `agent.exited`. */
    'launch.refused': { refusal: LaunchRefusal };
    /** The folder in which the agent worked is gone. */
    'process.rootLost': object;
  }
}

const metAny = ({ process }: Run, ...kinds: LaunchRefusal[]): boolean =>
  kinds.some((kind) => process.refusals?.includes(kind));

export const mayLoadBridge = (run: Run): boolean => !metAny(run, 'sideloading', 'mods-off');
export const mayAddTools = (run: Run): boolean => !metAny(run, 'sideloading', 'managed-mcp');
/** Claude Code's refusals do not bind another agent. */
export const hasSentinelTools = (run: Run): boolean => run.process.target.agent !== 'claude' || mayAddTools(run);

const whatIsOff: Partial<Record<LaunchRefusal, Phrase>> = {
  'managed-mcp': phrase(
    'Your organisation manages MCP servers, so this run has no tools for milestones and decisions.',
  ),
  'mods-off': phrase("Claude Code does not run Sentinel's mod, so this run goes on without keep-warm and /cr."),
  sideloading: phrase(
    "Your organisation forbids added plugins and MCP servers, so Sentinel's tools, keep-warm and /cr are off.",
  ),
};

export function noteRefusal(state: Run['process'], refusal: LaunchRefusal, ctx: Context): void {
  state.refusals = [...(state.refusals ?? []), refusal];
  state.seeksTrust ||= refusal === 'untrusted-worktree';
  if (whatIsOff[refusal]) notify(ctx, 'warning', whatIsOff[refusal]);
}
