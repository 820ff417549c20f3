#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const cli = new URL('../out/main/cli.js', import.meta.url);

// The set-up code is imported only when needed: most calls reach an app that is already running.
Object.assign(globalThis, {
  sentinelLaunchCommand: async () => (await import('./lib/electron.mjs')).launchCommand(),
});

if (!existsSync(fileURLToPath(cli))) {
  const [{ runScript }, { build }] = await Promise.all([import('./lib/process.mjs'), import('./lib/checkout.mjs')]);
  await runScript(build);
}
if (!process.exitCode) await import(cli.href);
