import { byProgram, type Call } from '../call';
import { Options } from '../options';
import { setOf } from '../text';
import { runScript } from './shells';

const valued =
  '-p -c -C -F -w --package --call --from --with --python --spec --prefix --dir --cwd --filter --workspace';

/** Runs a package's program. `fetches` says that the package comes from a registry, not from the project. */
function runPackage(call: Call, args: string[], fetches: boolean): string {
  const options = new Options(args, valued, true);
  const [spec = '', ...rest] = options.operands;
  const name = spec.replace(/(?<=.)@.*/s, '');
  if (spec && (fetches || options.has('-y --yes') || name !== spec || /(^|\/)create-/.test(name))) call.flag('install');
  const source = options.value('-c --call');
  return source === undefined
    ? call.in().run([name.replace(/^aws-(?=cdk$)|-(cli|tools)$/, ''), ...rest])
    : runScript(call, source);
}

/** pnpm, Yarn and Bun run a project's programs by their bare names too, unless the name is one of their own verbs. */
const ownVerbs = setOf(`install i add a remove rm un uninstall update up upgrade link unlink run run-script test t
  init create publish pack config set get env patch info view why list ls audit outdated global workspaces npm cache
  store pm prune dedupe fetch import version help login deploy release build start dev serve format watch`);

function packageManager(call: Call): string | void {
  const [verb = '', ...rest] = call.leadingOptions(call.name === 'pnpm' ? valued.replace('-w ', '') : valued).operands;
  if (verb === 'exec' || verb === 'x' || verb === 'dlx') return runPackage(call, rest, verb === 'dlx');
  if (verb === 'workspace') return call.run([call.name, ...rest.slice(1)]);
  const isProgram =
    /^(tsc|vitest|jest|eslint|vite|vercel)$/.test(verb) || (/^[a-z][a-z-]*$/.test(verb) && rest.length > 0);
  if (call.name !== 'npm' && isProgram && !ownVerbs.has(verb)) return call.run([verb, ...rest]);
}

export const runners = byProgram({
  'npx bunx': (call) => runPackage(call, call.args, false),
  'uvx pnpx': (call) => runPackage(call, call.args, true),
  pipx: (call) => (call.args[0] === 'run' ? runPackage(call, call.args.slice(1), true) : undefined),
  'npm pnpm yarn bun': packageManager,
});
