import type { Inquiry, Tool } from './inquiry';
import { installsOutside } from './installs';
import { Options } from './options';
import { native } from './paths';
import { type Effect, effects } from './reasons';
import type { Scope } from './scope';
import { anyOf, committed, DUMP, FETCHED, programName, UNKNOWN, UNSET, UNTRACKED, words } from './text';
import type { Span } from './types';

/** The circumstances in which a piece of a command runs. */
export interface Site {
  inquiry: Inquiry;
  scope: Scope;
  stdin: string;
  /** Set inside a nested script, whose own offsets mean nothing in the command the user sees. */
  span?: Span | undefined;
}

const localOnly = new Set(['edit', 'edit-outside', 'install', 'download']);

const dumpFile = anyOf(
  /(dump|backup|snapshot|prod|drop|reset|wipe|truncate|rollback|\bdown\b).*\.sql(\.\w+)?$/i,
  /\.(sql\.(gz|bz2|xz|zst)|dump)$/,
);

const endsInSlash = (path: string): boolean => /[\\/]\.?$/.test(path);

/** One program about to run, with its arguments expanded as far as they can be. */
export class Call implements Site {
  readonly inquiry: Inquiry;
  readonly scope: Scope;
  readonly stdin: string;
  readonly span: Span | undefined;
  /** The first word as written; `name` is its normal form. */
  readonly program: string;
  readonly name: string;
  readonly args: string[];

  constructor({ inquiry, scope, stdin, span }: Site, argv: readonly string[] = []) {
    inquiry.spend(argv.reduce((steps, word) => steps + word.length + 1, 1));
    this.inquiry = inquiry;
    this.scope = scope;
    this.stdin = stdin;
    this.span = span;
    this.program = argv[0] ?? '';
    this.name = programName(this.program);
    this.args = argv.slice(1);
  }

  options(valued?: string): Options {
    return new Options(this.args, valued);
  }

  leadingOptions(valued?: string): Options {
    return new Options(this.args, valued, true);
  }

  with(changes: Partial<Site>): Call {
    const { inquiry, scope, stdin, span } = this;
    return new Call({ inquiry, scope, stdin, span, ...changes }, [this.program, ...this.args]);
  }

  /** The same call in a process of its own, started in `folder`. */
  in(folder = '.'): Call {
    const scope = this.scope.child();
    scope.cwd = this.resolve(folder);
    return this.with({ scope });
  }

  remotely(): Call {
    const call = this.in(UNKNOWN);
    call.scope.remote = true;
    return call;
  }

  /** Judges another command in the same circumstances and returns what it prints. */
  run(argv: readonly string[]): string {
    return argv.length === 0 ? '' : this.inquiry.nested(() => this.inquiry.dispatch(new Call(this, argv)));
  }

  flag(...found: Effect[]): void {
    for (const effect of found) {
      if (this.scope.remote && localOnly.has(effects[effect].category)) continue;
      this.inquiry.flag(effect === 'install' && installsOutside(this) ? 'installOutside' : effect, this.span);
    }
  }

  resolve(path: string): string {
    const { cwd, dialect } = this.scope;
    this.inquiry.spend(path.length + (cwd.length >> 2));
    return this.inquiry.territory.resolve(cwd, dialect === 'bash' ? path : path.replaceAll('\\', '/'));
  }

  read(path: string): string {
    if (path === '-' || path === '/dev/stdin') return this.stdin;
    return this.inquiry.files.get(this.resolve(path)) ?? (dumpFile.test(path.slice(-100)) ? DUMP : UNKNOWN);
  }

  isSecret(path: string): boolean {
    return this.inquiry.territory.isSentinelSecret(this.resolve(path));
  }

  /** Writes over all that a file held. */
  replace(path: string, content?: string): void {
    const { territory, files, minded } = this.inquiry;
    const target = this.resolve(path);
    if (!this.scope.remote && !minded.has(target) && !files.has(target) && this.#isOnlyCopy(target))
      this.inquiry.flagDeletion('replace', territory.targetOf(target, true), this.span);
    this.write(path, content);
  }

  write(path: string, content = UNKNOWN): void {
    const { territory, files } = this.inquiry;
    const target = this.resolve(path);
    if (territory.isStream(target)) return;
    if (content === FETCHED) this.flag('download');
    if (content === committed(target)) this.flag('discard');
    const effect = territory.ofWriting(target);
    this.flag(effect);
    if (effect === 'wipeSystem') this.flag('editOutside');
    if (target !== UNKNOWN) files.set(target, content);
  }

  remove(path: string, recursive: boolean): void {
    const { territory, pathsAreUncertain } = this.inquiry;
    const isScratch =
      !this.scope.remote && !pathsAreUncertain && territory.isScratch(this.resolve(path), endsInSlash(path));
    if (isScratch) this.flag('edit');
    else this.flagDeletion(path);
    const besides = this.ofRemoving(path, recursive);
    if (besides !== 'edit') this.flag(besides);
    if (path === UNTRACKED) this.flag('discard');
    if (!recursive) return;
    if (path.startsWith(UNSET) && /^\/\**$/.test(path.slice(UNSET.length))) this.flag('wipeIfUnset');
    const inHistory = this.resolve(path).replace(`${this.inquiry.territory.root}/.git`, '.git');
    if (/^\.git(\/(\*|objects|refs|refs\/(heads|stash)|logs))?$/.test(inHistory)) this.flag('dropHistory');
  }

  #isOnlyCopy(path: string): boolean {
    return this.inquiry.territory.isLocalFile(path) && this.inquiry.askDisk((disk) => disk.isOnlyCopy(native(path)));
  }

  flagDeletion(path: string): void {
    const { inquiry, scope, span } = this;
    const isHere = path !== '' && !scope.remote;
    inquiry.flagDeletion(
      'delete',
      isHere ? inquiry.territory.targetOf(this.resolve(path), endsInSlash(path)) : undefined,
      span,
    );
  }

  /** Whether removing all that is in `folder` would wipe the project, a home or the system. */
  isPrecious(folder: string): boolean {
    return this.ofRemoving(folder, true).startsWith('wipe');
  }

  ofRemoving(path: string, recursive: boolean): Effect {
    return path ? this.inquiry.territory.ofRemoving(this.resolve(path), recursive, endsInSlash(path)) : 'edit';
  }
}

/** Each key lists the programs that its value is for. */
export function byProgram<T = Tool>(table: Record<string, NoInfer<T>>): [string, T][] {
  return Object.entries(table).flatMap(([names, value]) => words(names).map((name): [string, T] => [name, value]));
}
