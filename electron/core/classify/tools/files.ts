import { byProgram, type Call } from '../call';
import type { Tool } from '../inquiry';
import { isRehearsal, Options, splitAssignment } from '../options';
import { effects } from '../reasons';
import { FETCHED, filtered, UNKNOWN } from '../text';
import { LOCAL_CHANGES } from './git';

function writeAll(call: Call, paths: string[], content?: string): void {
  for (const path of paths) call.write(path, content);
}

function removeAll(call: Call, paths: string[], recursive: boolean): void {
  for (const path of paths) call.remove(path, recursive);
}

/** Moving a folder away, or changing who may open all that is in it, breaks as much as deleting it. */
function disturb(call: Call, path: string, spared?: 'wipeProject'): void {
  const effect = call.ofRemoving(path, true);
  call.flag(effect === spared ? 'edit' : effect);
}

function copy(call: Call): void {
  const options = call.options('-t -S -m -o -g --target-directory --suffix --mode --owner --group');
  const sources = [...options.operands];
  if (call.name === 'install' && options.has('-d')) return writeAll(call, sources);
  const destination = options.value('-t --target-directory') ?? (sources.length > 1 ? sources.pop() : '.') ?? '.';
  const content = call.read(sources[0] ?? UNKNOWN);
  const spares =
    call.name === 'ln' ? !options.has('-f --force') : options.has('-n -i -b --no-clobber --backup --update');
  if (spares) call.write(destination, content);
  else call.replace(destination, content);
  for (const source of sources) call.inquiry.minded.add(call.resolve(source));
  const isScratch = (path: string) => call.inquiry.territory.isScratch(call.resolve(path), false);
  call.inquiry.pathsAreUncertain ||= /^(mv|ln)$/.test(call.name) && !sources.every(isScratch);
  if (call.name !== 'mv') return;
  for (const source of sources) {
    if (destination === '/dev/null') call.remove(source, true);
    else disturb(call, source, source.includes('*') ? 'wipeProject' : undefined);
  }
}

function changeAccess(call: Call): void {
  const options = call.options();
  const modeIsAnOption = call.args.some((arg) => /^(-[rwx]+$|--reference)/.test(arg));
  for (const path of options.operands.slice(modeIsAnOption ? 0 : 1)) {
    const recursive = options.has('-R --recursive');
    // Repairing the permissions of a folder such as `~/.ssh` is routine.
    if (recursive && !/\/\.\w+\/?$|\/usr\/local\/?$/.test(path)) disturb(call, path, 'wipeProject');
    else call.write(path, call.read(path));
  }
}

function sed(call: Call): void {
  const options = call.options('-e -f -l --expression --file');
  if (!options.has('-i -I --in-place')) return;
  const inPlaceWithSuffix = call.args.some((arg) => /^-i./.test(arg));
  const scriptIsAnOption = inPlaceWithSuffix ? call.args.includes('-e') : options.has('-e -f --expression --file');
  // BSD sed takes the backup suffix as an argument of its own.
  const operands = options.operands.filter(
    (operand, at) => at > 0 || !/^(\.\w+)?$/.test(operand) || options.operands.length < 2,
  );
  const files = operands.slice(scriptIsAnOption ? 0 : 1);
  writeAll(call, files.length > 0 ? files : [UNKNOWN]);
}

function tar(call: Call): void {
  const [first = '', ...rest] = call.args;
  const dashed = first.startsWith('-') ? call.args : [`-${first}`, ...rest];
  const options = new Options(dashed, '-f -C -T -X --file --directory --exclude');
  const archive = options.value('-f --file') ?? '-';
  if (options.has('-x --extract') && !options.has('-O --to-stdout')) {
    if (call.read(archive) === FETCHED) call.flag('download');
    call.write(options.value('-C --directory') ?? '.');
  } else if (options.has('-c -r -u --create --append') && archive !== '-') call.write(archive);
  if (options.has('--remove-files')) removeAll(call, options.operands, true);
}

const writesOption =
  (names: string): Tool =>
  (call) =>
    writeAll(call, call.options(names).values(names), filtered(call.stdin));

/** A formatter or fixer, which changes the files it is given when one of `flags` is set. */
const fixer =
  (flags: string): Tool =>
  (call) => {
    const options = call.options('-c --config --ignore-path');
    if (options.has(flags)) writeAll(call, options.operands.length > 0 ? options.operands : ['.']);
  };

export const fileTools = byProgram({
  'rm grm srm': (call) => {
    const options = call.options();
    removeAll(call, options.operands, options.has('-r -R --recursive'));
  },
  'rmdir unlink': (call) => removeAll(call, call.options().operands, false),
  'rimraf del-cli trash trash-put': (call) =>
    removeAll(call, isRehearsal(call.args) ? [] : call.options().operands, true),
  gio: (call) =>
    removeAll(call, /^(trash|remove)$/.test(call.args[0] ?? '') ? call.options().operands.slice(1) : [], true),
  shred: (call) => {
    for (const path of call.options('-n -s --iterations --size').operands) {
      call.remove(path, false);
      if (effects[call.inquiry.territory.ofWriting(call.resolve(path))].category === 'dangerous') call.write(path);
    }
  },
  'cp mv ln install ditto': copy,
  'chmod chown chgrp chattr': changeAccess,
  'tee sponge': (call) => {
    const options = call.options();
    if (options.has('-a --append')) writeAll(call, options.operands, call.stdin);
    else for (const path of options.operands) call.replace(path, call.stdin);
    return call.stdin;
  },
  'touch mkdir mkfifo truncate fallocate dos2unix unix2dos': (call) =>
    writeAll(call, call.options('-m -s -l -r -d -t --mode --size').operands),
  'vi vim nvim nano ed ex emacs': (call) =>
    writeAll(
      call,
      call.options('-c -u').operands.filter((operand) => !operand.startsWith('+')),
    ),
  'sed gsed': sed,
  'sd rename': (call) => writeAll(call, call.options().operands.slice(call.name === 'sd' ? 2 : 1)),
  yq: (call) => writeAll(call, call.options().has('-i --inplace') ? call.options().operands.slice(-1) : []),
  patch: (call) => {
    const options = call.options('-p -i -d -o --directory');
    if (isRehearsal(call.args)) return;
    if (options.has('-R --reverse') && call.stdin === LOCAL_CHANGES) call.flag('discard');
    call.in(options.value('-d --directory')).write(options.value('-o') ?? options.operands[0] ?? '.');
  },
  dd: (call) => {
    const settings = new Map(call.args.map((arg) => [splitAssignment(arg)[0], splitAssignment(arg)[1]]));
    const target = settings.get('of');
    if (target !== undefined) call.write(target, call.read(settings.get('if') ?? '-'));
  },
  'tar bsdtar gtar': tar,
  unzip: (call) => {
    const options = call.options('-d -x');
    if (!options.has('-l -t -p -v -Z')) call.write(options.value('-d') ?? '.');
  },
  zip: (call) => writeAll(call, call.args.includes('-sf') ? [] : call.options('-x -i').operands.slice(0, 1)),
  '7z 7za 7zz': (call) => {
    const options = call.options('-o');
    const [verb, archive = UNKNOWN] = options.operands;
    if (verb === 'a') call.write(archive);
    if (verb === 'x' || verb === 'e') call.write(options.value('-o') ?? '.');
  },
  ddrescue: (call) => writeAll(call, call.options().operands.slice(1)),
  'ffmpeg magick convert venv virtualenv': (call) =>
    writeAll(
      call,
      call
        .options('-i -p --python')
        .operands.slice(-1)
        .filter((path) => path !== '-' && call.args[0] !== 'identify'),
    ),
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': (call) => {
    const options = call.options();
    if (!options.has('-c -l -t --stdout --list --test')) writeAll(call, options.operands);
  },
  'sort gcc g++ cc clang clang++ rustc pandoc gpg': writesOption('-o --output'),
  'go dotnet docker podman': (call) =>
    /^(build|publish|pack|save|export)$/.test(call.args[0] ?? '') ? writesOption('-o --output')(call) : undefined,
  'pg_dump pg_dumpall': writesOption('-f --file'),
  'tsc vite esbuild': writesOption('--outDir --outdir --outFile --outfile'),
  openssl: writesOption('-out -keyout'),
  'ssh-keygen': (call) => {
    const options = call.options('-f -t -C -N -b');
    if (!options.has('-l -y -F')) call.write(options.value('-f') ?? `${call.scope.text('HOME')}/.ssh`);
  },
  'prettier biome gofmt goimports shfmt': fixer('-w --write'),
  'eslint oxlint stylelint ruff': fixer('--fix'),
  'clang-format': fixer('-i'),
});
