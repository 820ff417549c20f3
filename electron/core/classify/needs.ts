import { byProgram, type Call } from './call';
import { isRehearsal } from './options';
import { isLoopback } from './text';
import type { Need } from './types';

const needs = new Map(
  byProgram<Need>({
    'docker docker-compose podman podman-compose nerdctl buildah colima limactl minikube kind k3d vagrant multipass':
      'containers',
    'lxc incus virsh vboxmanage sail ddev lando devcontainer act tilt skaffold': 'containers',
    'psql pg_dump pg_dumpall pg_restore pg_isready pg_ctl createdb dropdb createuser dropuser pgcli': 'database',
    'mysql mariadb mysqldump mysqladmin mongo mongosh mongodump mongorestore redis-cli valkey-cli': 'database',
    'sqlcmd cqlsh clickhouse-client cypher-shell influx': 'database',
    'systemctl service launchctl pm2 supervisorctl ollama adb': 'service',
    'sudo doas su pkexec run0 gsudo': 'privileges',
  }),
);

const webClient = /^(curl|wget2?|https?|xh|curlie|nc|ncat|grpcurl|websocat|invoke-(webrequest|restmethod))$/;

/** What a call needs of this machine that a sandbox does not give. */
export function needOf({ name, args, scope, inquiry }: Call): Need | undefined {
  if (scope.remote) return undefined;
  // A server that the command itself has started is inside the sandbox with it.
  if (webClient.test(name)) return !inquiry.startsJob && args.some(isLoopback) ? 'service' : undefined;
  if (name === 'supabase' && /^(start|stop|status|db)$/.test(args[0] ?? '')) return 'containers';
  if (name === 'brew' && args[0] === 'services') return 'service';
  const need = needs.get(name);
  return need && !isRehearsal(args.filter((arg) => !arg.includes('dry'))) ? need : undefined;
}
