import { isAbsolute } from 'node:path';
import { second } from '@core/format';
import type { Env } from '../environment';
import { findExecutable } from '../executables';
import { execute } from './execute';
import { hostOf } from './hosts';

/** Prints where pnpm or Yarn 1 caches, which on macOS is not the XDG folder. */
export const printCache = (name: string, platform = process.platform): string =>
  `echo "\${XDG_CACHE_HOME:-$HOME/${platform === 'darwin' ? 'Library/Caches' : '.cache'}}/${name}"`;

/** Shell commands that print a tool's registries as URLs, and its caches one to a line. */
const questions: Record<string, { registries?: string; caches?: string }> = {
  npm: { registries: `npm config list --json | grep 'registry":'`, caches: 'npm config get cache' },
  pnpm: {
    registries: `pnpm config get registry; pnpm config list --json | grep 'registry":'`,
    caches: `pnpm store path; ${printCache('pnpm')}`,
  },
  yarn: {
    registries: 'yarn config get registry; yarn config get npmRegistryServer',
    caches: `yarn config get globalFolder; ${printCache(process.platform === 'darwin' ? 'Yarn' : 'yarn')}`,
  },
  bun: { caches: 'echo "${BUN_INSTALL_CACHE_DIR:-${BUN_INSTALL:-$HOME/.bun}/install/cache}"' },
  // `pip config` and `pip cache` leave out the defaults, and a cache that they cannot write.
  python3: {
    registries: `python3 -Ic '
from pip._internal.commands import create_command
from pip._internal.models.index import PyPI
options = create_command("install").parse_args([])[0]
indexes = [options.index_url, *options.extra_index_urls]
print(*indexes, "https://" + PyPI.file_storage_domain if PyPI.simple_url in indexes else "")'`,
    caches: `python3 -Ic '
from pip._internal.commands import create_command
print(create_command("install").parse_args([])[0].cache_dir)'`,
  },
  uv: { registries: 'echo "$UV_DEFAULT_INDEX $UV_INDEX $UV_INDEX_URL $UV_EXTRA_INDEX_URL"', caches: 'uv cache dir' },
  go: {
    registries: 'go env GOPROXY; echo "https://$(go env GOSUMDB)" | grep -F .',
    caches: 'go env GOMODCACHE GOCACHE; echo "$(go env GOPATH)/pkg/sumdb"',
  },
  // Cargo has no stable command for either. Its folder names the registries that it has used.
  cargo: {
    registries: `cd "\${CARGO_HOME:-$HOME/.cargo}/registry/index" && cat */config.json &&
      for index in */config.json; do echo " https://\${index%-*}"; done`,
    caches: 'for part in registry git; do echo "${CARGO_HOME:-$HOME/.cargo}/$part"; done',
  },
  gem: { registries: 'gem sources' },
};

const timeout = 10 * second;

/** A project's files can make package managers run code, so they are asked inside the sandbox. */
async function ask(topic: 'registries' | 'caches', folder: string, env: Env, store: string): Promise<string> {
  const installed = Object.entries(questions).filter(([program]) => findExecutable(program, env));
  const walls = { folder, looksOnly: true, shared: [], readOnly: [], hidden: [store], hosts: [] };
  const commands = installed.flatMap(([, question]) => question[topic] ?? []);
  const results = commands.map((command) => execute(`exec 2>/dev/null\n${command}`, walls, { env, timeout }));
  return (await Promise.all(results)).map(({ output }) => output).join('\n');
}

/** Where the installed package managers fetch from. At `/`, only the user's own settings count. */
export async function registriesAt(folder: string, env: Env, store: string): Promise<string[]> {
  const urls = (await ask('registries', folder, env, store)).match(/https?:\/\/[^\s"',|]+/g) ?? [];
  return urls.flatMap((url) => hostOf(url) ?? []);
}

/** Asked away from the project, which must not choose what is writable. */
export async function packageCaches(env: Env, store: string): Promise<string[]> {
  return (await ask('caches', '/', env, store)).split('\n').filter((line) => isAbsolute(line));
}
