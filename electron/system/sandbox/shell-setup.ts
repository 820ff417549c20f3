import { shellWord } from '../paths';
import { localServices } from './hosts';

/** Starts socat on a loopback port, and waits until it listens. It ends with the sandbox. */
export function relay(port: number, to: string): string {
  const listening = `:${port.toString(16).toUpperCase().padStart(4, '0')} 00000000:0000 0A`;
  return `(socat TCP-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr ${to} </dev/null >/dev/null 2>&1 &
  for try in $(seq 200); do grep -q '${listening}' /proc/net/tcp && break; sleep 0.01; done)`;
}

/**
 * On Linux a sandbox has a loopback of its own, and tools do not send local or private addresses to its proxy. So the
 * listed local services are relayed to the same ports inside, and private addresses are left to the proxy.
 */
export function networkSetup(hosts: string[]): string {
  if (process.platform !== 'linux') return '';
  const relays = localServices(hosts).map(({ host, port }) =>
    relay(port, `"PROXY:127.0.0.1:${host},proxyport=\${HTTP_PROXY##*:},proxyauth=$(__login)"`),
  );
  return `if [ -n "\${SANDBOX_RUNTIME-}" ]; then
export NO_PROXY=localhost,127.0.0.1,::1 no_proxy=localhost,127.0.0.1,::1
__login() { set -- "\${HTTP_PROXY#*//}"; echo "\${1%@*}"; }
${relays.join('\n')}
unset -f __login
fi`;
}

/** Writes git's excludes joined with the placeholders in $1 and at the top of the work tree, and prints the path. */
const listPlaceholders = String.raw`
top=$(git rev-parse --show-toplevel) && cd "$top" || exit
here=.; case $1 in "$top"/*) here=.$(printf %s "$1" | tail -c +$(($(printf %s "$top" | wc -c) + 1)));; esac
found=$(for path in .[!.]* .claude/* "$here"/.[!.]* "$here"/.claude/*; do
  [ -c "$path" ] || { [ -f "$path" ] && [ ! -s "$path" ] && [ -n "$(find "$path" -perm 444)" ]; } && echo "/$path"
done | sed 's|^/\./|/|; s|[][*?\\]|\\&|g')
[ -n "$found" ] && draft=$(mktemp) || exit
own=$(git config --path core.excludesFile) || own=$(printenv XDG_CONFIG_HOME || echo ~/.config)/git/ignore
{ cat "$own"; echo; echo "$found"; } > "$draft"
kept=$(dirname "$draft")/git-excludes-$(cksum < "$draft" | tr ' ' -)
mv -f "$draft" "$kept" && echo "$kept"`;

/**
 * Claude Code's sandbox on Linux guards names such as `.bashrc` with placeholders in the working folder. `git add -A`
 * fails on them inside, and would stage them outside. They are looked for anew each time, so no real file is ignored.
 */
export function gitSetup(folder: string): string {
  if (process.platform !== 'linux') return '';
  return `if __excludes=$(sh -c ${shellWord(listPlaceholders)} sh ${shellWord(folder)} 2>/dev/null); then
export "GIT_CONFIG_KEY_\${GIT_CONFIG_COUNT:-0}=core.excludesFile" "GIT_CONFIG_VALUE_\${GIT_CONFIG_COUNT:-0}=$__excludes"
export GIT_CONFIG_COUNT=$((\${GIT_CONFIG_COUNT:-0} + 1))
fi`;
}
