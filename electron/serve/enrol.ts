import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { second } from '@core/format';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { checkClient } from '../agents/client-check';
import { knownDesktops } from '../remote/keys';
import { SettingsStore } from '../store/settings-store';
import { Store } from '../store/store';
import { cleanEnvironment, type Env, loginShellEnvironment } from '../system/environment';

const unheard = { report() {}, clear() {} };

const succeeds = (program: string, args: string[], env: Env): Promise<boolean> =>
  promisify(execFile)(program, args, { env, timeout: 20 * second }).then(
    () => true,
    () => false,
  );

async function clientLack(store: Store, env: Env): Promise<Phrase | undefined> {
  const { path, verdict, minimum } = await checkClient(new SettingsStore(store, unheard).for(), env);
  if (!path || verdict !== 'ok') return phrase('Claude Code {{minimum}} or later', { minimum });
  return (await succeeds(path, ['auth', 'status'], env)) ? undefined : phrase('a sign-in to Claude Code');
}

/** Only this machine can tell whether one of node-pty's binaries fits its processor and C library. */
async function requireTerminals(): Promise<void> {
  await import('node-pty').catch(() => {
    const system = `${process.platform}-${process.arch}`;
    throw new Refusal(phrase('Sentinel has no terminal for that system ({{system}}).', { system }));
  });
}

/** Makes a desktop's key known here, or throws a Refusal that names all that this machine lacks. */
export async function enrol(home: string, publicKey: string): Promise<void> {
  await requireTerminals();
  const store = new Store(home, unheard);
  const env = cleanEnvironment(await loginShellEnvironment());
  const [hasGit, client] = await Promise.all([succeeds('git', ['--version'], env), clientLack(store, env)]);
  const both = client && !hasGit ? phrase('git, and {{other}}', { other: client }) : undefined;
  const lack = both ?? client ?? (hasGit ? undefined : 'git');
  if (lack) throw new Refusal(phrase('That machine lacks {{lack}}.', { lack }));
  const desktops = knownDesktops(store);
  desktops.save({ keys: [...new Set([...desktops.value.keys, publicKey])] });
}
