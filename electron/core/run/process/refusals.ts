import type { Run } from '../../engine/types';
import { type Phrase, phrase } from '../../phrase';

/** Why Claude Code would not start as Sentinel launched it. Each has a launch that gets past it. */
export type LaunchRefusal = 'managed-mcp' | 'sideloading' | 'untrusted-worktree';

declare module '../../engine/types' {
  interface Events {
    /** Precedes `agent.exited`. */
    'launch.refused': { refusal: LaunchRefusal };
    /** The folder in which the agent worked is gone. */
    'process.rootLost': object;
  }
}

export const mayLoadBridge = ({ process }: Run): boolean => !process.refusals?.includes('sideloading');
export const mayAddTools = (run: Run): boolean => mayLoadBridge(run) && !run.process.refusals?.includes('managed-mcp');
/** Claude Code's refusals do not bind another agent. */
export const hasSentinelTools = (run: Run): boolean => run.process.target.agent !== 'claude' || mayAddTools(run);

export const whatIsOff: Partial<Record<LaunchRefusal, Phrase>> = {
  'managed-mcp': phrase(
    'Your organisation manages MCP servers, so this run has no tools for milestones and decisions.',
  ),
  sideloading: phrase(
    "Your organisation forbids added plugins and MCP servers, so Sentinel's tools, keep-warm and /cr are off.",
  ),
};
