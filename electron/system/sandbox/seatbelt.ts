import { join } from 'node:path';
import { type Confinement, writableIn } from './types';

const under = (paths: string[]): string => paths.map((path) => `(subpath ${JSON.stringify(path)})`).join(' ');

/** The macOS sandbox. A later rule beats an earlier one. */
export function inSeatbelt(command: string[], walls: Confinement): string[] {
  const { folder, hidden, readOnly } = walls;
  const profile = [
    '(version 1) (allow default) (deny network* file-write* appleevent-send lsopen)',
    '(allow network-bind network-inbound (local ip "localhost:*")) (allow network-outbound (remote ip "localhost:*"))',
    `(deny file-read-data ${under(hidden)}) (allow file-read-data ${under([folder])})`,
    `(allow file-write* ${under(['/dev', ...writableIn(walls)])})`,
    `(deny file-write* ${under([...readOnly, join(folder, '.claude'), join(folder, '.mcp.json')])})`,
  ];
  return ['/usr/bin/sandbox-exec', '-p', profile.join('\n'), ...command];
}
