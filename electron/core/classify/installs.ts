import type { Call } from './call';
import { setOf } from './text';

/** These install into the project or a package cache unless told otherwise. Any other installer reaches outside. */
const projectManagers = setOf(`npm pnpm yarn bun cnpm npx bunx pnpx uvx uv poetry pdm pipenv rye hatch pixi cargo go
  bundle bundler composer dotnet nuget mvn mvnw mix rebar3 dart flutter pod carthage swift deno jsr expo ng astro nuxi
  shadcn storybook pre-commit`);
const pythonInstallers = setOf('pip pip-sync setup.py ensurepip flit maturin');

const machineWideOption = /^(-g|--global(=true)?|--location=global|--system|--user|--break-system-packages)$/;
const machineWideVerbs = new Map([
  ['npm', /^link\b/],
  ['pnpm', /^link\b/],
  ['bun', /^(link|upgrade)\b/],
  ['uv', /^(tool (?!run)|python )/],
  ['cargo', /^(\+\S+ )?(b|un)?install\b/],
  ['go', /^install\b/],
  ['dotnet', /^(workload|new)\b/],
  ['mix', /^(archive|local)\./],
  ['deno', /^upgrade\b/],
]);
const destinations = '--prefix --target --root --cwd --dir --directory --project --tool-path -C -t';

/** Whether an install changes more than the project, the temp folder and the package caches. */
export function installsOutside(call: Call): boolean {
  const { name, args, scope, inquiry } = call;
  const isLocal = (path: string) => inquiry.territory.isWorkplace(call.resolve(path));
  const options = call.options(`${destinations} --python`);
  const verbs = options.operands.slice(0, 3).join(' ');
  const folders = options.values(destinations);
  if (name === 'pipx') return args[0] !== 'run';
  if (args.some((arg) => machineWideOption.test(arg)) || options.value('--location') === 'global') return true;
  if (scope.get('npm_config_global') ?? scope.get('NPM_CONFIG_GLOBAL')) return true;
  if (!folders.every(isLocal)) return true;
  if (pythonInstallers.has(name)) {
    const ownEnvironment = /[\\/]/.test(call.program) ? call.program : scope.text('VIRTUAL_ENV');
    return folders.length === 0 && !isLocal(options.value('--python') ?? ownEnvironment);
  }
  if (!projectManagers.has(name) || /^(pub )?(global|self)\b/.test(verbs) || !isLocal('.')) return true;
  if (name === 'uv' && args[0] === 'pip') {
    const python = options.value('--python') ?? scope.get('VIRTUAL_ENV')?.[0] ?? '.';
    return !isLocal(python);
  }
  return !options.has('--root') && (machineWideVerbs.get(name)?.test(verbs) ?? false);
}
