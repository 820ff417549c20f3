import { EventEmitter } from 'node:events';
import type { EndedNight } from '@core/app/night/types';
import { Log } from '../store/log';
import { SettingsStore } from '../store/settings-store';
import { Store } from '../store/store';
import type { Reporter } from '../store/trouble';
import type { Env } from '../system/environment';
import { Git } from '../system/git';
import type { RunProgram } from '../system/program';
import { Workspaces } from '../workspace/workspaces';
import type { AgentTool } from './agent-tool';
import type { HostAlert } from './alert';
import { CommandTable } from './command-table';
import { EffectTable } from './effect-table';
import { Fleet } from './fleet';
import { Listener } from './listener';
import type { Probe } from './probe';
import { Runs } from './runs';
import { problemsIn, WorldState } from './world';

/** What every service shares. It holds no behaviour of its own. */
export class Host {
  readonly log: Log;
  readonly world = new WorldState().setMaxListeners(0);
  readonly problems: Reporter;
  readonly store: Store;
  readonly settings: SettingsStore;
  readonly commands: CommandTable;
  readonly effects = new EffectTable();
  readonly alerts = new EventEmitter<{ raised: [alert: HostAlert]; nightEnded: [night: EndedNight] }>();
  readonly listener: Listener;
  readonly runs: Runs;
  readonly fleet: Fleet;
  readonly git: Git;
  readonly workspaces: Workspaces;
  /** The MCP tools that agents are offered. */
  readonly tools: AgentTool[] = [];
  /** The checks of the night's pre-flight. */
  readonly probes: Probe[] = [];
  /** For runs that were not opened from a terminal. */
  readonly environment: Promise<Env>;
  readonly #closers: (() => void | Promise<void>)[] = [];

  constructor(home: string, environment: Promise<Env>, runProgram?: RunProgram) {
    this.environment = environment;
    this.log = new Log(home);
    this.problems = problemsIn(this.world, this.log);
    this.store = new Store(home, this.problems);
    this.settings = new SettingsStore(this.store, this.problems);
    this.commands = new CommandTable(this.log);
    this.listener = new Listener(this.log);
    this.git = new Git(environment, runProgram);
    this.workspaces = new Workspaces(this.store, this.git, this.problems);
    this.runs = new Runs(this);
    this.fleet = new Fleet(this);
  }

  onClose(closer: () => void | Promise<void>): void {
    this.#closers.push(closer);
  }

  /** Last opened, first closed. */
  async close(): Promise<void> {
    for (const closer of this.#closers.splice(0).toReversed()) {
      try {
        await closer();
      } catch (error) {
        this.log.error('Could not close cleanly', error);
      }
    }
  }
}
