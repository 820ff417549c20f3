import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, sep } from 'node:path';
import { writeFileSync as writeAtomically } from 'atomically';
import { electronFolder } from '../../scripts/lib/electron.mjs';
import { packageRoot, readJson } from '../../scripts/lib/process.mjs';
import { until } from './until';

export const pinnedClaude = fs.realpathSync(join(packageRoot, 'node_modules/@anthropic-ai/claude-code/bin/claude.exe'));
export const sentinelBin = join(packageRoot, 'scripts/sentinel.mjs');

const dummyKey = 'sk-ant-dummy-key-for-a-scripted-model';
const isWindows = process.platform === 'win32';
const desktopVariables = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'DBUS_SESSION_BUS_ADDRESS', 'NO_AT_BRIDGE'];
const passedOn = isWindows ? ['SystemRoot', 'ComSpec', 'PATHEXT'] : [...desktopVariables, 'XDG_RUNTIME_DIR'];

function workingDirectoryOf(pid: string) {
  try {
    return fs.readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    return undefined;
  }
}

/** A throwaway home, store and projects, with an environment that holds nothing of the user's. */
export class Sandbox {
  // Short, because a socket's path is limited to about 100 bytes.
  readonly dir = fs.realpathSync.native(fs.mkdtempSync(join(isWindows ? tmpdir() : '/tmp', 'sn-')));
  readonly home = join(this.dir, 'home');
  readonly claudeConfig = join(this.home, '.claude');
  readonly sentinelHome = join(this.dir, 'store');
  /** Apart from home and projects, because the guard lets an agent write in the temporary folder. */
  readonly tmp = join(this.dir, 'tmp');
  /** First on PATH. */
  readonly bin = join(this.dir, 'bin');
  /** Change it before launching. */
  readonly env: Record<string, string>;

  readonly #claudeState = join(this.claudeConfig, '.claude.json');

  constructor(modelUrl: string) {
    for (const folder of [this.claudeConfig, this.tmp, this.bin]) fs.mkdirSync(folder, { recursive: true });
    const programs = isWindows ? {} : { node: process.execPath, claude: pinnedClaude, sentinel: sentinelBin };
    for (const [name, target] of Object.entries(programs)) fs.symlinkSync(target, join(this.bin, name));

    this.write('home/.gitconfig', '[user]\nname = Sandbox\nemail = sandbox@example.invalid\n');
    const customApiKeyResponses = { approved: [dummyKey.slice(-20)], rejected: [] };
    writeAtomically(this.#claudeState, JSON.stringify({ hasCompletedOnboarding: true, customApiKeyResponses }));

    this.env = {
      ...Object.fromEntries(passedOn.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))),
      ...(isWindows ? { USERPROFILE: this.home, TEMP: this.tmp } : { SHELL: '/bin/bash' }),
      PATH: [this.bin, isWindows ? process.env.PATH : '/usr/bin:/bin'].join(delimiter),
      HOME: this.home,
      TMPDIR: this.tmp,
      LANG: 'C.UTF-8',
      TERM: 'xterm-256color',
      ANTHROPIC_API_KEY: dummyKey,
      ANTHROPIC_BASE_URL: modelUrl,
      CLAUDE_CONFIG_DIR: this.claudeConfig,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      ELECTRON_OVERRIDE_DIST_PATH: electronFolder(),
      SENTINEL_HOME: this.sentinelHome,
      SENTINEL_CLAUDE: pinnedClaude,
    };
  }

  /** Writes a file, given relative to the sandbox or as an absolute path, and returns its path. */
  write(path: string, content: string) {
    const file = path.startsWith(this.dir) ? path : join(this.dir, path);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }

  /**
   * The folder of a git repository with one commit, which the client trusts. It is created on first use, which must
   * come before any client starts: a running one can overwrite the list of trusted folders.
   */
  project(name = 'project', files: Record<string, string> = {}, { trusted = true } = {}) {
    const folder = join(this.dir, 'work', name);
    if (fs.existsSync(folder)) return folder;

    const contents = { 'README.md': `# ${name}\n`, ...files };
    for (const [file, content] of Object.entries(contents)) this.write(join(folder, file), content);
    this.git(folder, 'init', '--initial-branch=main');
    this.git(folder, 'add', '.');
    this.git(folder, 'commit', '--message=Start');
    if (trusted) this.#trust(folder);
    return folder;
  }

  git(folder: string, ...args: string[]) {
    return execFileSync('git', args, { cwd: folder, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** The processes whose working directory is in the sandbox. Only Linux can tell. */
  processes() {
    if (process.platform !== 'linux') return [];
    const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    return pids.filter((pid) => `${workingDirectoryOf(pid)}${sep}`.startsWith(this.dir + sep)).map(Number);
  }

  async dispose() {
    await until(() => this.processes().filter(kill).length === 0, "the sandbox's processes to end");
    fs.rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }

  #trust(folder: string) {
    const state = readJson(this.#claudeState);
    const projects = { ...state.projects, [folder.replaceAll(sep, '/')]: { hasTrustDialogAccepted: true } };
    writeAtomically(this.#claudeState, JSON.stringify({ ...state, projects }));
  }
}

/** Whether the process was still there. */
function kill(pid: number) {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}
