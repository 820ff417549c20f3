import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Host } from '../../../electron/host/host';
import { scratchFolder } from '../support/scratch';

it.skipIf(process.platform === 'win32')('asks a client for its version once, until it is replaced', async () => {
  const [home, client] = [scratchFolder(), join(scratchFolder(), 'client')];
  function install(version, at) {
    writeFileSync(client, `#!/bin/sh\nprintf x >> "$0.asked"; echo ${version}`, { mode: 0o755 });
    utimesSync(client, at, at);
  }
  async function launch() {
    vi.resetModules();
    const host = new Host(home, Promise.resolve({ SENTINEL_CLAUDE: client }));
    (await import('../../../electron/agents/client-check')).serveClientCheck(host);
    const { verdict } = await host.commands.call('client.check', {});
    return [verdict, readFileSync(`${client}.asked`, 'utf8').length];
  }
  install('99.0.0', 1000);
  expect([await launch(), await launch()]).toEqual([
    ['ok', 1],
    ['ok', 1],
  ]);
  install('1.0.0', 2000);
  expect([await launch(), await launch()]).toEqual([
    ['too-old', 2],
    ['too-old', 3],
  ]);
});
