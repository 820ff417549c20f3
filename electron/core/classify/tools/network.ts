import { byProgram, type Call } from '../call';
import { isRehearsal, Options } from '../options';
import { REPLY } from '../text';
import { save } from './http';
import { runScript } from './shells';

const isRemote = (path: string): boolean => /^([^/]{2,}:|rsync:)/.test(path);

function transfer(call: Call): void {
  const options = call.options(
    call.name !== 'rsync'
      ? '-P -i -o -F -J -l -c'
      : '-e -f --rsh --exclude --include --filter --exclude-from --files-from',
  );
  const sources = [...options.operands];
  const destination = sources.pop() ?? '';
  if (options.operands.some(isRemote)) call.flag('network');
  if (sources.length === 0 || options.has('-n --list-only') || isRehearsal(call.args)) return;
  const deletes = call.args.some((arg) => arg.startsWith('--del'));
  if (deletes || options.has('--remove-source-files')) call.flag('delete');
  if (isRemote(destination)) {
    if (/:\/(var\/www|srv|usr\/share\/nginx)/.test(destination)) call.flag('deploy');
    return;
  }
  if (sources.some(isRemote)) call.flag('download');
  call.write(destination);
  if (deletes && sources.some((source) => source.endsWith('/'))) call.remove(destination, true);
}

function ssh(call: Call): void {
  const valued = '-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w';
  const [host, ...rest] = call.leadingOptions(valued).operands;
  if (host === undefined) return;
  call.flag('network');
  const argv = new Options(rest, valued, true).operands;
  if (argv.length > 0) runScript(call.remotely(), argv.join(' '));
  else call.remotely().run(['sh']);
}

const containerOptions = `-e -v -p -w -u -f -c -n -l -m -h --env --env-file --volume --publish --workdir --user
  --name --network --mount --platform --entrypoint --file --namespace --container --context --memory --cpus --restart
  --label --profile --project-name`;

const MOST_MOUNTS = 16;

/** A path in a container, as the host knows it when it is under one of the `host:container` mounts. */
function onHost(call: Call, path: string, mounts: string[]): string {
  for (const mount of mounts) {
    const [, host, inside = ''] = /^([./][^:]{0,500}):(\/[^:]{1,500})/.exec(mount) ?? [];
    if (host && `${path}/`.startsWith(`${inside}/`)) return call.resolve(host + path.slice(inside.length));
  }
  return path;
}

/** Judges the command given to `docker exec`, `kubectl exec` and the like. */
function inContainer(call: Call): void {
  let argv = call.args;
  for (let level = 0; level < 2; level++) {
    const [verb = '', ...rest] = new Options(argv, containerOptions, true).operands;
    if (verb === 'exec' || verb === 'run') {
      const options = new Options(rest, containerOptions, true);
      const dashes = rest.indexOf('--');
      const command = dashes < 0 ? options.operands.slice(1) : rest.slice(dashes + 1);
      const mounts = options.values('-v --volume').slice(0, MOST_MOUNTS);
      call.remotely().run(command.map((arg) => onHost(call, arg, mounts)));
    }
    if (verb !== 'compose' && verb !== 'container') return;
    argv = rest;
  }
}

export const networkTools = byProgram({
  'nc ncat netcat socat telnet lynx w3m fetch': (call) => {
    if (call.args.some((arg) => /^(-e$|--(sh-)?exec$|exec:)/i.test(arg))) call.flag('runDownload');
    return save(call, []);
  },
  'gh glab': (call) => (call.args[0] === 'api' || call.args[0] === 'gist' ? REPLY : undefined),
  'scp rsync': transfer,
  sftp: (call) => (call.args.some((arg) => /^[^-].*:./.test(arg)) ? transfer(call) : undefined),
  'ssh mosh': ssh,
  sshpass: (call) => call.run(call.leadingOptions('-p -f').operands),
  'docker podman nerdctl docker-compose kubectl oc': inContainer,
});
