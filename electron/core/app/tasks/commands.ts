import type { Task } from './types';
import type { TaskView } from './view';

/** As the user typed them. In an edit, an empty one is cleared. */
export interface TaskChoices {
  model?: string;
  budget?: string;
  hold?: Task['hold'] | '';
}

/** The caller's environment, when it is a terminal's. */
interface FromTerminal {
  env?: Record<string, string>;
}

interface ForTask extends FromTerminal {
  id: string;
}

/** A project's check and set-up as they are set, and as its files suggest them. */
export interface ProjectCommands {
  /** As it was typed, and the folder that this names. */
  project: string;
  folder: string;
  set: Record<'verify.command' | 'tasks.setup', string>;
  suggested: Partial<ProjectCommands['set']>;
  hasHadTasks: boolean;
}

declare module '../../engine/types' {
  interface World {
    /** The open tasks and those closed in the last week, in the user's order. */
    tasks: TaskView[];
  }
}

declare module '../commands' {
  interface AppCommands {
    'task.list'(input: object): TaskView[];
    /** Resolves to the task's id. */
    'task.add'(input: { project: string; text: string; after?: string } & TaskChoices & FromTerminal): string;
    'task.import'(input: { project: string; list: string } & TaskChoices & FromTerminal): {
      added: string[];
      finished: number;
      known: number;
    };
    'task.edit'(input: ForTask & TaskChoices & { text?: string; after?: string }): void;
    /** Without `before`, to the end. */
    'task.move'(input: ForTask & { before?: string }): void;
    /** Accepts a proposal, lifts a hold, and lets a task start although the stop time has passed. */
    'task.accept'(input: ForTask): void;
    'task.reply'(input: ForTask & { text: string }): void;
    /** Sends it back with the unsent comments of its run's review. */
    'task.sendComments'(input: ForTask): void;
    /** Has the agent try again, or mend what kept the last merge from going through. */
    'task.retry'(input: ForTask): void;
    /** Resolves to the target's new commit. A conflict or a red result rejects, and sets the task's `obstacle`. */
    'task.merge'(input: ForTask & { squash?: boolean }): string;
    /** Resolves to the address of the pull request. */
    'task.pullRequest'(input: ForTask): string;
    'task.discard'(input: ForTask): void;
    /** Takes a discard back. */
    'task.restore'(input: ForTask): void;
    /** The bytes in each worktree, by task. It reads the disk, so it is for a page in view. */
    'task.diskUse'(input: object): Record<string, number>;
    /** A value for `tasks.setup`, from the project's files. */
    'task.suggestSetup'(input: { project: string }): string | undefined;
    /** Null if there is no such folder. */
    'task.projectCommands'(input: { project: string }): ProjectCommands | null;
  }
}
