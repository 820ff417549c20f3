import type { Socket } from 'node:net';
import type { CommandResult } from '@core/app/commands';
import type { RunView } from '@core/app/run-view';
import type { TerminalConnection } from '@core/app/terminal/bridge';
import type { Notice } from '@core/run/notices/feature';
import { PageMirror } from '../desktop/ipc/page-mirror';
import type { HostAlert } from '../host/alert';
import type { Host } from '../host/host';
import { type Request, send, speaksEvery, type ToDesktop, type ToHost } from '../remote/protocol';
import { coalesce } from '../system/coalesce';
import type { Answers } from './answers';
import type { Presence } from './presence';

const batchMs = 50;

interface Shared {
  presence: Presence;
  answers: Answers;
  answer: (id: string, request: Request) => Promise<CommandResult>;
}

/** Keeps a desktop that has proved itself up to date until its socket closes. Returns the handler of its messages. */
export function attachDesktop(host: Host, socket: Socket, shared: Shared): (message: ToHost) => void {
  const { fleet, world, alerts } = host;
  const mirror = new PageMirror();
  const terminals = new Map<number, TerminalConnection>();
  const tell = (message: ToDesktop): boolean => socket.writable && send(socket, message);
  const changedRuns = () => mirror.catchUp(fleet.local.views(), {})?.runs;
  let tasks = fleet.local.tasks();

  function tellChanges(): void {
    const runs = changedRuns();
    if (runs) tell({ type: 'runs', runs });
    if (tasks !== fleet.local.tasks()) tell({ type: 'tasks', tasks: (tasks = fleet.local.tasks()) });
  }
  function tellResult(id: string, result: CommandResult): void {
    // Whoever gets the answer can already see what it did.
    tellChanges();
    tell({ type: 'result', id, result });
  }
  // A slow link gets the latest state when it has room, and none of those in between.
  const onChange = coalesce(batchMs, () => socket.writableNeedDrain || tellChanges());
  function onWorld(key: string): void {
    if (key === 'tasks') onChange();
    if (key === 'problems') tell({ type: 'problems', problems: world.state.problems?.map(({ text }) => text) ?? [] });
  }
  // The desktop's own report covers all hosts.
  const onAlert = (alert: HostAlert) => alert.kind !== 'report' && tell({ type: 'alert', alert });
  function onNotice(notice: Notice, run: RunView): void {
    tellChanges();
    tell({ type: 'notice', runId: run.id, notice });
  }

  tell({ type: 'welcome', runs: changedRuns() ?? {}, tasks });
  const pulse = setInterval(() => tell({ type: 'alive' }), speaksEvery);
  onWorld('problems');
  fleet.on('changed', onChange).on('removed', onChange).on('notice', onNotice);
  host.settings.on('changed', onChange);
  world.on('changed', onWorld);
  alerts.on('raised', onAlert);
  socket.on('drain', onChange).on('close', () => {
    clearInterval(pulse);
    fleet.off('changed', onChange).off('removed', onChange).off('notice', onNotice);
    host.settings.off('changed', onChange);
    world.off('changed', onWorld);
    alerts.off('raised', onAlert);
    for (const terminal of terminals.values()) terminal.detach();
    shared.presence.report(socket, undefined);
  });

  return (message) => {
    if (message.type === 'attention') {
      shared.presence.report(socket, message.attention);
    } else if (message.type === 'request') {
      void shared.answer(message.id, message.request).then((result) => tellResult(message.id, result));
    } else if (message.type === 'inquiry') {
      void shared.answers.fateOf(message.id).then((result) => tellResult(message.id, result));
    } else if (message.type === 'heard') {
      shared.answers.forget(message.id);
    } else if (message.type === 'attach') {
      const { view, runId, size } = message;
      const show = (kind: 'replay' | 'output') => (data: string) => tell({ type: 'screen', view, kind, data });
      const terminal = fleet.local.attach(runId, size, { replay: show('replay'), output: show('output') });
      if (terminal) terminals.set(view, terminal);
    } else if (message.type === 'terminal') {
      terminals.get(message.view)?.[message.act](message.args[0] as never);
      if (message.act === 'detach') terminals.delete(message.view);
    }
  };
}
