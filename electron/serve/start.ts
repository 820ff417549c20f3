import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { serveCli } from '../host/control';
import { Host } from '../host/host';
import { codeFolder } from '../remote/build';
import { openHost, prepareHost } from '../start-host';
import { ownerOnlyFolder } from '../store/home';
import { requireWritable } from '../store/store';
import { cleanEnvironment, loginShellEnvironment } from '../system/environment';
import { keepToShare } from './budget-share';
import { claimStore } from './claim';
import { followDesktopSettings } from './desktop-settings';
import { standInForDesktop } from './headless';
import { limitSocket } from './keyless';
import { serveLinks } from './links';
import { Presence } from './presence';
import { removeOldVersions, resumeAfterUpgrade } from './upgrade';

/** Starts the whole host with no desktop. The process then lives until a signal or `sentinel quit`. */
export async function startServing(home: string): Promise<Host> {
  mkdirSync(home, ownerOnlyFolder);
  requireWritable(home);
  const release = await claimStore(home);
  const isFromTerminal = process.env.TERM !== undefined;
  const onFallback = (cause: string): void => host.log.error(`The login shell did not answer: ${cause}`);
  const host = new Host(
    home,
    isFromTerminal ? Promise.resolve(cleanEnvironment(process.env)) : loginShellEnvironment({ onFallback }),
  );
  let closing: Promise<void> | undefined;
  function quit(): void {
    closing ??= host.close().then(() => {
      release();
      process.exit();
    });
  }

  try {
    await prepareHost(host);
    standInForDesktop(host, quit);
    limitSocket(host);
    followDesktopSettings(host);
    keepToShare(host);
    await serveLinks(host, new Presence(host), quit);
    serveCli(host);
    openHost(host);
  } catch (error) {
    await host.close();
    release();
    throw error;
  }
  // An error in Sentinel must not take a night's runs down with it.
  process.on('uncaughtException', (error) => host.log.error('Uncaught', error));
  process.on('unhandledRejection', (error) => host.log.error('Unhandled', error));
  // `atomically` has added listeners that would end the process before the host has closed.
  for (const signal of ['SIGTERM', 'SIGINT']) process.removeAllListeners(signal).on(signal, quit);
  // The terminal may be an ssh login from a laptop that has gone to sleep.
  process.removeAllListeners('SIGHUP').on('SIGHUP', () => {});
  try {
    resumeAfterUpgrade(host);
    removeOldVersions(join(codeFolder(), '..', '..'));
  } catch (error) {
    host.log.error('Could not finish the upgrade', error);
  }
  return host;
}
