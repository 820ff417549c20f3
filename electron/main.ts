import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { phrase } from '@core/phrase';
import { app, powerMonitor } from 'electron';
import { startDesktop } from './desktop';
import { backgroundFlag } from './desktop/paths';
import { Host } from './host/host';
import { openHost, prepareHost, tickAll } from './host/start';
import { services } from './services';
import { ownerOnlyFolder, sentinelHome } from './store/home';
import { cleanEnvironment, loginShellEnvironment } from './system/environment';

async function start(home: string): Promise<void> {
  const fromTerminal = process.argv.includes('--from-terminal') || process.env.TERM !== undefined;
  const onFallback = (cause: string): void =>
    host.problems.report(
      'shell',
      phrase('Your login shell did not answer, so runs may lack your PATH: {{cause}}', { cause }),
    );
  const host = new Host(
    home,
    fromTerminal ? Promise.resolve(cleanEnvironment(process.env)) : loginShellEnvironment({ onFallback }),
  );
  // An error in Sentinel must not take a night's runs down with it.
  process.on('uncaughtException', (error) => host.log.error('Uncaught', error));
  process.on('unhandledRejection', (error) => host.log.error('Unhandled', error));

  await Promise.all([prepareHost(host), app.whenReady()]);
  const desktop = startDesktop(host, { background: process.argv.includes(backgroundFlag) });
  for (const startService of services) startService(host, desktop);
  openHost(host);
  powerMonitor.on('resume', () => tickAll(host));

  let closing: Promise<void> | undefined;
  let isClosed = false;
  app.on('before-quit', (event) => {
    if (isClosed) return;
    event.preventDefault();
    closing ??= host.close().then(() => {
      isClosed = true;
      app.quit();
    });
  });
}

const home = sentinelHome();
mkdirSync(home, ownerOnlyFolder);
// The single-instance lock lives here too, so each store has its own app.
app.setPath('userData', join(home, 'chromium'));
if (app.requestSingleInstanceLock()) void start(home);
else app.quit();
