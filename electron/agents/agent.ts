import type { AgentEffects } from '@core/run/agent/events';
import type { GateAnswer, GateRequest } from '@core/run/gates/feature';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import type { Env } from '../system/environment';

/** Whoever waits for an answer, such as an HTTP response. It closes when they hang up. */
export interface Caller {
  once(event: 'close', listener: () => void): unknown;
}

/** All that an adapter gets for one launch. */
export interface LaunchSite {
  host: Host;
  run: RunHandle;
  request: AgentEffects['agent.launch'];
  cwd: string;
  env: Env;
  /** Owner-only, and removed when the process has ended. */
  folder: string;
  /** Puts a request to the core. If the caller hangs up first, the request is abandoned. */
  decide(request: GateRequest, caller?: Caller): Promise<GateAnswer>;
}

/** As much of a launch site as its files are written from. */
export interface LaunchPlace extends Pick<LaunchSite, 'cwd' | 'env' | 'folder'> {
  host: Pick<Host, 'listener'> & { tools: { name: string }[] };
  run: Pick<RunHandle, 'settings' | 'state'>;
}

/** One launch of one agent. */
export interface AgentDriver {
  args: string[];
  env: Env;
  send(messageId: string, text: string): Promise<void>;
  clear?(): Promise<void>;
  compact?(): Promise<void>;
  refreshCache?(prompt: string): Promise<void>;
  /** The process has ended: report what is left to report, and let go of everything. */
  close(): void;
}

export interface Agent {
  /** The program's name, and the variable that overrides where it is. */
  program: 'claude' | 'gemini';
  variable: string;
  prepare(site: LaunchSite): AgentDriver | Promise<AgentDriver>;
  /** Whether the transcript shows that `text` arrived at or after `since`. */
  received(transcript: string, text: string, since: number): boolean;
}
