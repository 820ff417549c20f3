import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

/** An HTTP server on loopback, which does not keep the test's process alive. */
export async function serve(answer: RequestListener) {
  const server = createServer(answer).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** An npm registry with one package, `left-padder`, which is built in `folder`. Resolves to its URL. */
export function serveRegistry(folder: string) {
  const manifest = { name: 'left-padder', version: '1.0.0' };
  mkdirSync(join(folder, 'package'), { recursive: true });
  writeFileSync(join(folder, 'package/package.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'package/index.js'), 'module.exports = (text) => ` ${text}`;');
  const tarball = execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder });
  return serve(({ url = '', headers }, response) => {
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `http://${headers.host}/left-padder.tgz` } } };
    const listing = JSON.stringify({ name: manifest.name, 'dist-tags': { latest: '1.0.0' }, versions });
    if (url.startsWith('/left-padder')) response.end(url.endsWith('.tgz') ? tarball : listing);
    else response.writeHead(404).end('{}');
  });
}
