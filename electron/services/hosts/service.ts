import { once } from 'node:events';
import { hostKey, readDestination, readHostName } from '@core/app/hosts/names';
import { phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import type { Host } from '../../host/host';
import { prepareMachine } from '../../remote/install';
import { newPrivateKey, publicKeyOf } from '../../remote/keys';
import { Link } from '../../remote/link';
import { linkMemories } from '../../remote/memory';
import { RemoteHost } from '../../remote/remote-host';
import { sshTo } from '../../remote/ssh';
import { follow } from './follow';
import { routeCommands } from './routing';
import { shareBudget } from './shared-budget';

const entry = z.object({ name: z.string(), destination: z.string() });
const stored = z.object({ hosts: z.array(entry), privateKey: z.string().optional() });
type Entry = z.output<typeof entry>;

/** The desktop's other machines. Until one is added, it starts no `ssh` and makes no key. */
export function serveHosts(host: Host): { retryAll: () => void } {
  const { commands, world } = host;
  // The guard looks hardest at a name with "token" in it, and this file holds the key.
  const document = host.store.document('host-tokens', stored, { hosts: [] });
  const memories = linkMemories(host);
  const remotes = new Map<string, RemoteHost>();
  const followers = new Map<string, () => void>();
  const adding = new Set<Entry>();
  const all = () => [...remotes.values()];
  const statuses = () => all().map(({ status }) => status);
  const publish = (): void => world.set('hosts', statuses());

  function privateKey(): string {
    const key = document.value.privateKey ?? newPrivateKey();
    if (key !== document.value.privateKey) document.save({ ...document.value, privateKey: key });
    return key;
  }

  async function connect({ name, destination }: Entry): Promise<RemoteHost> {
    const link = new Link(sshTo(destination, await host.environment), privateKey());
    link.keepUp().catch((error: unknown) => host.log.error(`The link to ${name} failed`, error));
    return new RemoteHost(name, destination, link, memories.of(name));
  }

  function adopt(remote: RemoteHost): void {
    remotes.set(remote.status.name, remote.on('status', publish));
    followers.set(remote.status.name, follow(host, remote));
    publish();
  }

  function named(name: string): RemoteHost {
    const remote = remotes.get(hostKey(name));
    if (!remote)
      throw new Refusal(phrase('There is no host named {{name}}. "sentinel host list" shows them.', { name }));
    return remote;
  }

  function drop(remote: RemoteHost): void {
    const { name } = remote.status;
    remote.close();
    followers.get(name)?.();
    followers.delete(name);
    remotes.delete(name);
    memories.forget(name);
    publish();
  }

  async function add(wanted: Entry): Promise<void> {
    await prepareMachine(sshTo(wanted.destination, await host.environment), publicKeyOf(privateKey()));
    const remote = await connect(wanted);
    adopt(remote);
    try {
      while ((await once(remote, 'status'))[0]);
      if (remote.status.cause) throw new Refusal(remote.status.cause);
      document.save({ ...document.value, hosts: [...document.value.hosts, wanted] });
    } catch (error) {
      drop(remote);
      throw error;
    }
  }

  const restored = Promise.all(document.value.hosts.map(async (known) => adopt(await connect(known))));
  publish();
  routeCommands(host, { restored, named, all });
  void restored.then(() => shareBudget(host, all));
  host.onClose(() => remotes.forEach((remote) => remote.close()));

  commands.add('host.list', { input: z.object({}), cli: true }, statuses);
  commands.add('host.add', { input: entry, cli: true }, async (input) => {
    const wanted = { name: readHostName(input.name), destination: readDestination(input.destination) };
    const twin = [...document.value.hosts, ...adding].find(
      ({ name, destination }) => name === wanted.name || destination === wanted.destination,
    );
    if (twin) throw new Refusal(phrase('{{name}} is already a host, at {{destination}}.', twin));
    adding.add(wanted);
    await add(wanted).finally(() => adding.delete(wanted));
  });
  commands.add('host.remove', { input: entry.pick({ name: true }), cli: true }, (input) => {
    const remote = named(input.name);
    const hosts = document.value.hosts.filter(({ name }) => name !== remote.status.name);
    if (hosts.length === document.value.hosts.length) throw new Refusal(phrase('That host is still being added.'));
    document.save({ ...document.value, hosts });
    drop(remote);
  });
  return { retryAll: () => remotes.forEach(({ link }) => link.retryNow()) };
}
