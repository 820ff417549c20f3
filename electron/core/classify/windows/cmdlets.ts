import { byProgram, type Call } from '../call';
import type { Tool } from '../inquiry';
import { FETCHED, filtered, UNKNOWN, words } from '../text';

const aliases = new Map(
  byProgram<string>({
    'rm ri del erase rd rmdir': 'Remove-Item',
    'cp copy cpi': 'Copy-Item',
    'mv move mi': 'Move-Item',
    'ren rni': 'Rename-Item',
    'ni md mkdir': 'New-Item',
    'ls dir gci': 'Get-ChildItem',
    'gi rvpa': 'Get-Item',
    'cat gc type': 'Get-Content',
    'cd sl chdir': 'Set-Location',
    gl: 'Get-Location',
    ac: 'Add-Content',
    clc: 'Clear-Content',
    tee: 'Tee-Object',
    'echo write': 'Write-Output',
    'start saps': 'Start-Process',
  }),
);

export function cmdletNamed(name: string, args: string[]): string | undefined {
  if (/^(curl|wget)$/i.test(name) && args.some((arg) => /^-(outf|uri|useb)/i.test(arg))) return 'Invoke-WebRequest';
  return aliases.get(name.toLowerCase());
}

const valued = words(`path literalpath filepath destination destinationpath newname name value itemtype type filter
  include exclude encoding erroraction ea outfile uri method headers body argumentlist
  workingdirectory verb windowstyle inputobject depth childpath`);

/** A cmdlet's arguments. Names ignore case and may be abbreviated; an array has an element on each line. */
class Parameters {
  readonly positional: string[] = [];
  readonly #named: [name: string, value: string][] = [];

  constructor({ args }: Call) {
    for (let at = 0; at < args.length; at++) {
      const arg = args[at] ?? '';
      const [, given, attached] = /^--?([a-z]+)(?::(.*))?$/is.exec(arg) ?? [];
      const name = given?.toLowerCase();
      if (name === undefined) this.positional.push(arg);
      else if (attached !== undefined) this.#named.push([name, attached]);
      else
        this.#named.push([
          name,
          (name.length > 1 || name === 'p') && valued.some((full) => full.startsWith(name))
            ? (args[++at] ?? '')
            : 'true',
        ]);
    }
  }

  get(names: string): string | undefined {
    const wanted = words(names);
    return this.#named.find(([name, value]) => value !== 'false' && wanted.some((full) => full.startsWith(name)))?.[1];
  }

  /** Takes the next positional argument when the parameter is not given by name. */
  take(names: string): string | undefined {
    return this.get(names) ?? this.positional.shift();
  }

  paths(otherwise: string): string[] {
    return (this.take('path literalpath filepath') ?? otherwise).split('\n');
  }
}

const cmdlet =
  (judge: (call: Call, parameters: Parameters) => string | void): Tool =>
  (call) => {
    const parameters = new Parameters(call);
    return call.args.some((arg) => /^-(whatif(:true)?|\?)$/i.test(arg)) ? '' : judge(call, parameters);
  };

const isFile = (path: string): boolean => !/^(env|variable|alias|function):/i.test(path);

const transfer = (program: string): Tool =>
  cmdlet((call, parameters) =>
    call.run([program, '--', ...parameters.paths(call.stdin), parameters.take('destination') ?? '.']),
  );

export const cmdlets = byProgram({
  'remove-item': cmdlet((call, parameters) => {
    const narrowed = parameters.get('include') ?? parameters.get('filter');
    const recursive = parameters.get('recurse rf') !== undefined || call.args.includes('-fr');
    for (const path of [...parameters.paths(call.stdin), ...parameters.positional].filter(isFile)) {
      call.remove(narrowed && narrowed !== 'true' ? `${path}/${UNKNOWN}` : path, recursive);
    }
  }),
  'set-content add-content clear-content out-file tee-object export-csv export-clixml new-item rename-item': cmdlet(
    (call, parameters) => {
      for (const path of parameters.paths('.').filter(isFile)) call.write(path, parameters.take('value') ?? call.stdin);
    },
  ),
  'copy-item': transfer('cp'),
  'move-item': transfer('mv'),
  'expand-archive compress-archive': cmdlet((call, parameters) => {
    parameters.paths('');
    call.write(parameters.take('destinationpath') ?? '.');
  }),
  'get-childitem': cmdlet((_, parameters) => {
    const folders = parameters.paths('.');
    const narrowed = parameters.take('filter include') !== undefined;
    const entries = narrowed ? UNKNOWN : parameters.get('recurse') ? '**' : '*';
    return folders.map((folder) => `${folder}/${entries}`).join('\n');
  }),
  'get-item resolve-path': cmdlet((call, parameters) => parameters.paths(call.stdin).join('\n')),
  'get-content': cmdlet((call, parameters) => {
    if (parameters.get('wait')) call.inquiry.work.server = true;
    return call.run(['cat', '--', ...parameters.paths(UNKNOWN)]);
  }),
  'join-path': cmdlet((_, parameters) => `${parameters.take('path')}/${parameters.take('childpath')}`),
  'split-path': cmdlet((call, parameters) =>
    parameters.get('leaf') ? UNKNOWN : call.run(['dirname', ...parameters.paths(call.stdin)]),
  ),
  'set-location': cmdlet((call, parameters) => call.run(['cd', ...parameters.paths(call.scope.text('HOME'))])),
  'push-location': cmdlet((call, parameters) => call.run(['pushd', ...parameters.paths('.')])),
  'pop-location': (call) => call.run(['popd']),
  'get-location': (call) => call.scope.cwd,
  'write-output': (call) => call.args.join('\n'),
  'invoke-webrequest invoke-restmethod iwr irm': cmdlet((call, parameters) => {
    call.flag('network');
    const file = parameters.get('outfile');
    if (file !== undefined) call.write(file, FETCHED);
    return FETCHED;
  }),
  'start-process': cmdlet((call, parameters) => {
    const argv = [...parameters.paths(UNKNOWN), ...words(parameters.take('argumentlist') ?? '')];
    return filtered(call.in(parameters.get('workingdirectory')).run(argv));
  }),
});
