/** What a tool call does, in no vendor's terms. */
export type ToolAction =
  | { kind: 'shell'; dialect: 'bash' | 'powershell'; command: string; background: boolean }
  | { kind: 'edit'; paths: string[]; replaces?: boolean }
  | { kind: 'read'; paths: string[] }
  | { kind: 'search'; paths?: string[] }
  | { kind: 'web'; target: string }
  | { kind: 'mcp'; server: string; tool: string; input: unknown }
  | { kind: 'agent'; agentType: string; description: string; model?: string }
  | { kind: 'question'; text: string }
  | { kind: 'other'; effect?: 'discard' | 'publish' | 'deploy' | 'deleteData' | 'network' };

export interface ToolCall {
  id: string;
  /** The agent's own name for the tool. */
  tool: string;
  action: ToolAction;
  /** One line for a list: the command, path or query. */
  summary: string;
  /** Equal for two calls exactly when they would do the same thing in the same folder. */
  fingerprint: string;
  cwd: string;
  /** Set when a subagent makes the call. */
  subagentId?: string;
}
