import { mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newId } from '../../host/run-handle';
import { ownerOnlyFile, ownerOnlyFolder } from '../../store/home';
import type { Env } from '../../system/environment';
import { isWithin, shellWord } from '../../system/paths';
import { probeSandbox } from '../../system/sandbox';
import { confinementOf } from '../../system/sandbox/confinement';
import { shellOf } from '../../system/sandbox/execute';
import { gitSetup, networkSetup } from '../../system/sandbox/shell-setup';
import type { Confinement } from '../../system/sandbox/types';
import type { LaunchPlace, LaunchSite } from '../agent';
import type { ClaudeSettings } from './user-settings';

const doorName = 'sentinel-approved-call';

/** All of `hidden` but the way to `kept`, since a rule that denies has no exceptions. */
function around(hidden: string, kept: string): string[] {
  if (!isWithin(kept, hidden)) return [hidden];
  return hidden === kept ? [] : readdirSync(hidden).flatMap((name) => around(join(hidden, name), kept));
}

/**
 * Claude Code's sandbox for one launch. It is strict, so the client ignores `dangerouslyDisableSandbox` and all that a
 * project's settings would open. Its one door is an excluded script, which runs a command that Sentinel has left in the
 * store, once.
 */
export class ClaudeSandbox {
  readonly env: Env;
  readonly #walls: Confinement;
  readonly #folder: string;
  readonly #door: string;
  readonly #originals = new Map<string, string>();

  /** Undefined without the permit, and where the machine has no sandbox. */
  static async for(site: LaunchSite): Promise<ClaudeSandbox | undefined> {
    const { run, host, cwd, env } = site;
    const { terms } = run.state.permit;
    if (!terms) return undefined;
    const probe = await probeSandbox(env);
    run.dispatch({ type: 'sandbox.probed', lack: probe.sandboxed ? undefined : probe.reason });
    if (!probe.sandboxed) return undefined;
    return new ClaudeSandbox(site, await confinementOf({ folder: cwd, env, store: host.store.home, ...terms }));
  }

  constructor({ folder, env, host }: LaunchPlace, walls: Confinement) {
    this.#walls = { ...walls, hidden: [...walls.hidden, dirname(host.listener.socket)] };
    this.#folder = join(folder, 'sandbox');
    mkdirSync(this.#folder, ownerOnlyFolder);
    const ticket = `${shellWord(this.#folder)}/ticket-"$1"`;
    const door = `call=$(cat ${ticket}) && rm ${ticket} && exec ${shellWord(shellOf(env))} -c "$call"\n`;
    this.#door = `/bin/sh ${shellWord(this.#write(doorName, door))}`;
    const own = env.CLAUDE_ENV_FILE && shellWord(env.CLAUDE_ENV_FILE);
    const setup = [own ? `if [ -r ${own} ]; then . ${own}; fi` : '', networkSetup(walls.hosts), gitSetup(walls.folder)];
    this.env = { CLAUDE_ENV_FILE: this.#write('setup.sh', `${setup.join('\n')}\n`) };
  }

  /** The user's own `--settings`, with the sandbox. */
  addTo(given: ClaudeSettings): ClaudeSettings {
    const { folder, repository, shared, readOnly, hidden, hosts } = this.#walls;
    const { filesystem, network, excludedCommands = [] } = given.sandbox ?? {};
    // The client opens the repository by itself, and more narrowly, unless the project is a subfolder of it.
    const opensRepository = repository && !readdirSync(folder).includes('.git');
    const unreadable = hidden
      .flatMap((path) => around(path, folder))
      .map((path) => path.replaceAll(/[*?[\]]/g, '\\$&'));
    const deny = [...(given.permissions?.deny ?? []), ...unreadable.map((path) => `Read(/${path}/**)`)];
    const sandbox = {
      ...given.sandbox,
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      autoAllowBashIfSandboxed: false,
      excludedCommands: [...excludedCommands, `${this.#door} *`],
      filesystem: {
        ...filesystem,
        disabled: false,
        allowWrite: [...(filesystem?.allowWrite ?? []), ...shared, ...(opensRepository ? [repository] : [])],
        denyWrite: [...(filesystem?.denyWrite ?? []), ...(opensRepository ? readOnly : [])],
        denyRead: [...(filesystem?.denyRead ?? []), ...hidden],
        allowRead: [
          ...(filesystem?.allowRead ?? []),
          ...(hidden.some((path) => isWithin(folder, path)) ? [folder] : []),
        ],
      },
      network: {
        // On macOS a test could not otherwise start a server of its own.
        allowLocalBinding: true,
        ...network,
        strictAllowlist: true,
        allowedDomains: [...(network?.allowedDomains ?? []), ...hosts],
      },
    };
    return { ...given, sandbox, permissions: { ...given.permissions, deny } };
  }

  /** The editing tools are not confined, so the permit holds them to the same folders. */
  covers(realPath: string, root: string): boolean {
    return [realpathSync(root), ...this.#walls.shared].some((folder) => isWithin(realPath, folder));
  }

  /** A command line that runs `command` outside the sandbox, once. */
  letOut(command: string): string {
    const ticket = newId();
    this.#write(`ticket-${ticket}`, command);
    const line = `${this.#door} ${ticket}`;
    this.#originals.set(line, command);
    return line;
  }

  /** What the agent wrote, given what the client ran. */
  originalOf(line: string): string {
    return this.#originals.get(line) ?? line;
  }

  /** A redirection or a variable on the door's own line would take effect outside. */
  namesDoor(command: string): boolean {
    return command.replaceAll(/\\\n|["'\\]/g, '').includes(`/sandbox/${doorName}`);
  }

  #write(name: string, content: string): string {
    const path = join(this.#folder, name);
    writeFileSync(path, content, ownerOnlyFile);
    return path;
  }
}
