import type { Phrase } from '../../phrase';
import type { Call } from '../commands';
import type { TaskView } from '../tasks/view';

/** Another machine that runs Sentinel, as the desktop sees it. */
export interface HostStatus {
  name: string;
  /** What `ssh` is given. */
  destination: string;
  state: 'connecting' | 'connected' | 'unreachable';
  /** When it came into this state. */
  since: number;
  cause?: Phrase;
  /** Set while an older version there finishes its work or closes. It holds this many questions for the user. */
  waiting?: number;
}

declare module '../commands' {
  interface AppCommands {
    'host.add'(input: { name: string; destination: string }): void;
    'host.list'(input: object): HostStatus[];
    /** Its runs go on there. */
    'host.remove'(input: { name: string }): void;
  }
}

declare module '../../engine/types' {
  interface World {
    hosts: HostStatus[];
    /** The backlogs of the hosts, as last seen. */
    hostTasks: TaskView[];
  }
}

declare module '../run-view' {
  interface RunView {
    /** The machine that the run is on, unless it is this one. */
    host?: string;
  }
}

declare module '../tasks/view' {
  interface TaskView {
    /** The machine that the task is on, unless it is this one. Its id then begins with that name, as in `box:t1`. */
    host?: string;
  }
}

declare module '../history/types' {
  interface PastRun {
    host?: string;
  }
}

/** Sends commands to the named host, or to this machine if none is named. */
export const onHost =
  (call: Call, host: string | undefined): Call =>
  (name, input) =>
    call(name, host === undefined ? input : { ...input, host });
