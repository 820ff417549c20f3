import { join } from 'node:path';
import { phrase } from '@core/phrase';
import { app, type BrowserWindow, powerMonitor } from 'electron';
import { startDesktop } from './desktop';
import { backgroundFlag, cliFlag } from './desktop/paths';
import { followQuit } from './desktop/quit';
import { giveUp } from './desktop/start-failure';
import { serveCli } from './host/control';
import { Host } from './host/host';
import { requireNotServed } from './serve/claim';
import { serveHosts } from './services/hosts/service';
import { keepAlive } from './services/night/revival';
import { openHost, prepareHost } from './start-host';
import { cleanEnvironment, loginShellEnvironment } from './system/environment';
import { Launcher } from './system/launcher';

const builtScript = (name: string): string => join(app.getAppPath(), 'out', 'main', `${name}.js`);

/** Only this bundle can word its own refusals, so it tells of a failure itself. */
export function start(home: string, spare?: BrowserWindow): void {
  assemble(home, spare).catch(giveUp);
}

async function assemble(home: string, spare?: BrowserWindow): Promise<void> {
  await requireNotServed(home);
  const fromTerminal = process.argv.includes(cliFlag) || process.env.TERM !== undefined;
  const onFallback = (cause: string): void =>
    host.problems.report(
      'shell',
      phrase('Your login shell did not answer, so runs may lack your PATH: {{cause}}', { cause }),
    );
  const isAnyAtWork = (): boolean => host.runs.list().some(({ state }) => state.turn.current);
  const launcher = new Launcher(builtScript('launcher'), isAnyAtWork);
  const host = new Host(
    home,
    fromTerminal ? Promise.resolve(cleanEnvironment(process.env)) : loginShellEnvironment({ onFallback }),
    launcher.run,
  );
  // An error in Sentinel must not take a night's runs down with it.
  process.on('uncaughtException', (error) => host.log.error('Uncaught', error));
  process.on('unhandledRejection', (error) => host.log.error('Unhandled', error));

  await prepareHost(host);

  const windows = startDesktop(host, { background: process.argv.includes(backgroundFlag), spare });

  // A command that cannot read the control file starts a second app, and then looks again.
  app.on('second-instance', serveCli(host));

  const hosts = serveHosts(host);
  openHost(host);
  powerMonitor.on('resume', () => host.runs.tick()).on('resume', hosts.retryAll);
  followQuit(host, windows);
  keepAlive(host, {
    keeper: builtScript('keeper'),
    app: [
      // An AppImage's own files are gone once it has ended.
      process.env.APPIMAGE ?? process.execPath,
      ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
      ...(process.defaultApp ? [app.getAppPath()] : []),
    ],
  });
}
