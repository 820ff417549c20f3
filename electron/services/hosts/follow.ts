import { portableSettings } from '@core/app/hosts/settings';
import { inboxRoute } from '@core/app/route';
import { type Phrase, phrase } from '@core/phrase';
import type { Host } from '../../host/host';
import { speaksEvery, type ToDesktop } from '../../remote/protocol';
import { outOfReach, type RemoteHost } from '../../remote/remote-host';

/** Shows a host's work and news here, and tells it of the user and their settings. Returns a function that stops. */
export function follow(host: Host, remote: RemoteHost): () => void {
  const { fleet, world, settings, problems } = host;
  const { link } = remote;
  const { name } = remote.status;
  const there = (text: Phrase): Phrase => phrase('On {{name}}: {{text}}', { name, text });
  let shown: Phrase[] = [];
  let waitingTold = 0;

  function showProblems(next: Phrase[]): void {
    for (let index = next.length; index < shown.length; index++) problems.clear(`host/${name}/${index}`);
    shown = next;
    for (const [index, text] of next.entries()) problems.report(`host/${name}/${index}`, text);
  }

  function tellAttention(): void {
    const { away = false, isWatched = false } = world.state;
    link.send({ type: 'attention', attention: { away, isWatched } });
  }

  async function tellSettings(): Promise<void> {
    // A limit that cannot be read here must not be lifted there.
    if (!link.isUp || settings.layers.unreadable?.length) return;
    const result = await remote.serve('settings.follow', portableSettings(settings.layers), { via: 'app' });
    if (!result.ok && link.isUp) showProblems([...shown, there(result.reason)]);
  }

  function showTasks(): void {
    const tasks = [...fleet.others].flatMap((other) => other.tasks());
    world.set('hostTasks', tasks);
  }

  function warn(title: Phrase, body: Phrase): void {
    host.alerts.emit('raised', { kind: 'warning', title: there(title), body, route: inboxRoute });
  }

  function onLateFate(id: string, fate: Phrase): void {
    problems.report(`host/${name}/${id}`, there(fate));
    warn(phrase('News of what you sent'), fate);
  }

  function onStatus(): void {
    const { cause, waiting } = remote.status;
    if (!cause) showProblems([]);
    else if (waiting !== undefined) showProblems([there(cause)]);
    else
      showProblems([phrase('{{since}} Its runs go on there. {{cause}}', { since: outOfReach(remote.status), cause })]);
    if (cause && (waiting ?? 0) > waitingTold) warn(phrase('Waiting for you'), cause);
    waitingTold = waiting ?? waitingTold;
    // The settings go first, since the user's return can let work go on.
    onSettings();
    tellAttention();
    fleet.emit('changed');
  }

  function onMessage(message: ToDesktop): void {
    if (message.type === 'problems') showProblems(message.problems.map(there));
    if (message.type === 'alert') host.alerts.emit('raised', { ...message.alert, title: there(message.alert.title) });
    if (message.type !== 'notice') return;
    const run = remote.views().find(({ id }) => id === message.runId);
    if (run) fleet.emit('notice', message.notice, run);
  }

  const onSettings = (): void => void tellSettings();
  const onWorld = (key: string) => (key === 'away' || key === 'isWatched') && tellAttention();
  const timer = setInterval(tellAttention, speaksEvery);
  fleet.others.add(remote);
  remote.on('status', onStatus).on('changed', () => fleet.emit('changed'));
  remote.on('removed', (runId) => fleet.emit('removed', runId)).on('tasks', showTasks);
  remote.requests.on('late', onLateFate);
  link.on('message', onMessage);
  world.on('changed', onWorld);
  settings.on('changed', onSettings);

  return () => {
    clearInterval(timer);
    world.off('changed', onWorld);
    settings.off('changed', onSettings);
    fleet.others.delete(remote);
    showProblems([]);
    showTasks();
    for (const { id } of remote.views()) fleet.emit('removed', id);
  };
}
