/** One that the user began in their own terminal. */
export interface Conversation {
  id: string;
  title: string;
  firstPrompt?: string;
  branch?: string;
  updatedAt: number;
}

declare module './commands' {
  interface AppCommands {
    /** A folder's latest conversations that belong to no run, newest first. None if there is no such folder. */
    'conversation.list'(input: { folder: string; env?: Record<string, string> }): Conversation[];
  }
}
