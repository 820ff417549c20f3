import type { CommandResult } from '@core/app/commands';
import type { RunView } from '@core/app/run-view';
import type { TaskView } from '@core/app/tasks/view';
import type { TerminalConnection, TerminalSize, TerminalViewer } from '@core/app/terminal/bridge';
import { PastedImages } from '../terminal/pasted-images';
import type { Caller } from './command-table';
import type { Host } from './host';

/** A machine with runs on it: all that is needed to show and steer them, be it this one or another. */
export interface RunHost {
  views(): RunView[];
  /** Its backlog: the same list until something changes. */
  tasks(): TaskView[];
  serve(name: string, input: unknown, caller: Caller): Promise<CommandResult>;
  attach(runId: string, size: TerminalSize, viewer: TerminalViewer): TerminalConnection | undefined;
  /** Resolves to the image's path on that machine. */
  saveImage(bytes: ArrayBuffer, type: string): Promise<string>;
}

const noTasks: TaskView[] = [];

export function localRunHost(host: Host): RunHost {
  const images = new PastedImages();
  host.onClose(() => images.dispose());
  return {
    views: () => host.runs.list().map((run) => run.view()),
    tasks: () => host.world.state.tasks ?? noTasks,
    serve: (name, input, caller) => host.commands.serve(name, input, caller),
    attach: (runId, size, viewer) => host.runs.find(runId)?.ensureTerminal().attach(size, viewer),
    saveImage: (bytes, type) => images.save(bytes, type),
  };
}
