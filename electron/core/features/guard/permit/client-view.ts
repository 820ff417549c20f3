/** How the agent's client would treat a call, as far as its adapter can tell. */
export interface ClientView {
  /** It is a command that runs in the permit's sandbox, or an edit within that sandbox's folders. */
  sandboxed: boolean;
  /** The agent says that this one needs to run outside. */
  asksToLeave: boolean;
  /** Plan mode, or one of the user's own rules in the client, has the say. The permit stays out of it. */
  reserved: boolean;
  /** What a question dialog would ask. */
  questions?: { text: string; options: string[] }[];
}

declare module '../../../run/agent/tool-call' {
  interface ToolCall {
    client?: ClientView;
  }
}
