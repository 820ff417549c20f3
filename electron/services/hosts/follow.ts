import { portableSettings } from '@core/app/hosts/settings';
import { second } from '@core/format';
import { type Phrase, phrase } from '@core/phrase';
import type { Host } from '../../host/host';
import type { ToDesktop } from '../../remote/protocol';
import { outOfReach, type RemoteHost } from '../../remote/remote-host';

/** Also tells the host that the desktop is still there. */
const reportEvery = 15 * second;

/** Shows a host's runs and news here, and tells it of the user and their settings. Returns a function that stops. */
export function follow(host: Host, remote: RemoteHost): () => void {
  const { fleet, world, settings, problems } = host;
  const { link } = remote;
  const { name } = remote.status;
  const there = (text: Phrase): Phrase => phrase('On {{name}}: {{text}}', { name, text });
  let shown: Phrase[] = [];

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

  function onStatus(): void {
    const { cause } = remote.status;
    const values = cause && { since: outOfReach(remote.status), cause };
    showProblems(values ? [phrase('{{since}} Its runs go on there. {{cause}}', values)] : []);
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
  const timer = setInterval(tellAttention, reportEvery);
  fleet.others.add(remote);
  remote.on('status', onStatus).on('changed', () => fleet.emit('changed'));
  remote.on('removed', (runId) => fleet.emit('removed', runId));
  link.on('message', onMessage);
  world.on('changed', onWorld);
  settings.on('changed', onSettings);

  return () => {
    clearInterval(timer);
    world.off('changed', onWorld);
    settings.off('changed', onSettings);
    fleet.others.delete(remote);
    showProblems([]);
    for (const { id } of remote.views()) fleet.emit('removed', id);
  };
}
