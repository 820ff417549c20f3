import { EventEmitter } from 'node:events';
import type { CommandResult, Update } from '@core/app/commands';
import { idOnHost } from '@core/app/hosts/names';
import type { HostStatus } from '@core/app/hosts/types';
import type { RunView } from '@core/app/run-view';
import type { TaskView } from '@core/app/tasks/view';
import type { TerminalConnection, TerminalSize, TerminalViewer } from '@core/app/terminal/bridge';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import type { Caller } from '../host/command-table';
import type { RunHost } from '../host/run-host';
import { runIdPattern } from '../store/store';
import type { Link, Outage } from './link';
import type { LinkMemory } from './memory';
import type { Request, TerminalAct, ToDesktop } from './protocol';
import { Requests } from './requests';

interface OpenTerminal {
  runId: string;
  size: TerminalSize;
  viewer: TerminalViewer;
  theme?: TerminalAct;
}

export const outOfReach = ({ name, since }: HostStatus): Phrase =>
  phrase('{{name}} has been out of reach since {{time}}.', {
    name,
    time: new Date(since).toLocaleString(undefined, { weekday: 'short', hour: '2-digit', minute: '2-digit' }),
  });

/** Another machine's runs. While it is out of reach they stay as last seen, and say so. */
export class RemoteHost
  extends EventEmitter<{ changed: []; tasks: []; removed: [runId: string]; status: [isPassing: boolean] }>
  implements RunHost
{
  status: HostStatus;
  readonly link: Link;
  readonly requests: Requests;
  readonly #runs = new Map<string, RunView>();
  readonly #terminals = new Map<number, OpenTerminal>();
  readonly #memory: LinkMemory;
  #tasks: TaskView[] = [];
  #lastView = 0;

  constructor(name: string, destination: string, link: Link, memory: LinkMemory) {
    super();
    this.setMaxListeners(0);
    this.status = { name, destination, state: 'connecting', since: memory.value.outOfReachSince ?? Date.now() };
    this.link = link;
    this.#memory = memory;
    this.requests = new Requests(name, memory, (message) => link.send(message));
    link.on('message', (message) => this.#receive(message));
    link.on('down', (outage) => this.#lose(outage));
  }

  views(): RunView[] {
    const runs = [...this.#runs.values()];
    if (this.link.isUp) return runs;
    const activity = outOfReach(this.status);
    return runs.map((run) => ({ ...run, summary: { ...run.summary, activity } }));
  }

  tasks(): TaskView[] {
    return this.#tasks;
  }

  serve(name: string, input: unknown, caller: Caller): Promise<CommandResult> {
    return this.#ask({ type: 'command', name, input, via: caller.via === 'cli' ? 'cli' : 'app' });
  }

  async saveImage(bytes: ArrayBuffer, mediaType: string): Promise<string> {
    const result = await this.#ask({ type: 'image', base64: Buffer.from(bytes).toString('base64'), mediaType });
    if (!result.ok) throw new Refusal(result.reason);
    return String(result.value);
  }

  attach(runId: string, size: TerminalSize, viewer: TerminalViewer): TerminalConnection {
    const view = ++this.#lastView;
    const terminal: OpenTerminal = { runId, size, viewer };
    const act = (what: TerminalAct): void => this.link.send({ type: 'terminal', view, ...what });
    this.#terminals.set(view, terminal);
    this.link.send({ type: 'attach', view, runId, size });
    return {
      input: (data) => act({ act: 'input', args: [data] }),
      inputBytes: (bytes) => act({ act: 'inputBytes', args: [bytes] }),
      acknowledge: (characters) => act({ act: 'acknowledge', args: [characters] }),
      resize: (next) => act({ act: 'resize', args: [(terminal.size = next)] }),
      setTheme: (theme) => act((terminal.theme = { act: 'setTheme', args: [theme] })),
      detach: () => {
        this.#terminals.delete(view);
        act({ act: 'detach', args: [] });
      },
    };
  }

  close(): void {
    this.link.close();
    this.requests.stopWaiting();
  }

  async #ask(request: Request): Promise<CommandResult> {
    if (this.link.isUp) return this.requests.ask(request);
    this.link.retryNow();
    return { ok: false, reason: phrase('Nothing was sent. {{cause}}', { cause: outOfReach(this.status) }) };
  }

  #receive(message: ToDesktop): void {
    if (message.type === 'screen') this.#terminals.get(message.view)?.viewer[message.kind](message.data);
    else if (message.type === 'result') this.requests.settle(message.id, message.result);
    else if (message.type === 'runs') this.#update(message.runs);
    else if (message.type === 'tasks') this.#updateTasks(message.tasks);
    else if (message.type === 'welcome') this.#resume(message.runs, message.tasks);
  }

  #lose({ cause, isPassing, misfit }: Outage): void {
    const { name, destination, state } = this.status;
    const since = state === 'connected' ? Date.now() : this.status.since;
    const waiting = misfit?.why === 'busy' ? (misfit.waiting ?? 0) : isPassing ? 0 : undefined;
    this.status = { name, destination, state: 'unreachable', since, cause, waiting };
    if (state !== 'unreachable') this.#memory.change({ outOfReachSince: since });
    this.requests.linkDown();
    this.emit('status', isPassing);
  }

  #resume(runs: Update['runs'], tasks: TaskView[]): void {
    const { name, destination } = this.status;
    this.status = { name, destination, state: 'connected', since: Date.now() };
    this.#update({ ...Object.fromEntries([...this.#runs.keys()].map((id) => [id, null])), ...runs });
    this.#updateTasks(tasks);
    this.#memory.change({ outOfReachSince: undefined });
    this.emit('status', false);
    this.requests.linkUp();
    for (const [view, { runId, size, theme }] of this.#terminals) {
      this.link.send({ type: 'attach', view, runId, size });
      if (theme) this.link.send({ type: 'terminal', view, ...theme });
    }
  }

  #updateTasks(tasks: TaskView[]): void {
    const host = this.status.name;
    this.#tasks = tasks.map((task) => ({ ...task, id: idOnHost(host, task.id), host }));
    this.emit('tasks');
  }

  #update(runs: Update['runs']): void {
    for (const [id, slices] of Object.entries(runs).filter(([id]) => runIdPattern.test(id))) {
      if (slices) this.#runs.set(id, { ...this.#runs.get(id), ...slices, id, host: this.status.name } as RunView);
      else if (this.#runs.delete(id)) this.emit('removed', id);
    }
    this.emit('changed');
  }
}
