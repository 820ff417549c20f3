import { gzipSync } from 'node:zlib';
import { minute } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { engines } from '../../package.json';
import { hostFiles, thisBuild } from './build';
import { marker } from './protocol';
import { gatewayCommand, nodeCommand, type Ssh } from './ssh';

const endsWithin = 5 * minute;
const minimumNode = engines.node.replace('>=', '');

export const lacksNode = phrase('That machine lacks {{lack}}.', {
  lack: phrase('Node {{minimum}} or later', { minimum: minimumNode }),
});

/**
 * Runs on whatever Node is there, however old. A version's folder appears whole or not at all, and `current` never goes
 * back to an older one. The link to Node is for the systemd unit.
 */
const unpack = `
const fs = require('fs'), path = require('path');
const isOlder = (one, other) => one.localeCompare(other, 'en', { numeric: true }) < 0;
if (isOlder(process.versions.node, given.minimumNode)) {
  console.log(given.marker + JSON.stringify({ type: 'absent', what: 'node' }));
} else {
  const root = process.argv[2], target = path.join(root, given.id), current = path.join(root, 'current');
  fs.mkdirSync(root, { recursive: true, mode: 0o700 });
  const fresh = fs.mkdtempSync(path.join(root, '.new-'));
  try {
    const files = JSON.parse(require('zlib').gunzipSync(Buffer.from(given.files, 'base64')));
    for (const name of Object.keys(files)) {
      fs.mkdirSync(path.dirname(path.join(fresh, name)), { recursive: true });
      fs.writeFileSync(path.join(fresh, name), Buffer.from(files[name], 'base64'), { mode: 0o700 });
    }
    fs.mkdirSync(path.join(fresh, 'node'));
    fs.symlinkSync(process.execPath, path.join(fresh, 'node/node'));
    if (!fs.existsSync(path.join(target, 'out/main/gateway.js'))) {
      fs.rmSync(target, { recursive: true, force: true });
      fs.renameSync(fresh, target);
    }
    const release = (id) => id.split('-')[0];
    if (!fs.existsSync(current) || !isOlder(release(given.id), release(fs.readlinkSync(current)))) {
      fs.rmSync(current, { force: true });
      fs.symlinkSync(given.id, current);
    }
  } catch (error) {
    const reason = { text: '{{text}}', values: { text: error.message } };
    console.log(given.marker + JSON.stringify({ type: 'failed', reason }));
  }
  fs.rmSync(fresh, { recursive: true, force: true });
}`;

/** Resolves to false if this version is not installed there. Throws a Refusal for any other failure. */
async function runThere(ssh: Ssh, command: string, input = ''): Promise<boolean> {
  let isInstalled = true;
  const session = ssh(command, (message) => {
    if (message.type === 'failed') session.end(message.reason);
    else if (message.type === 'absent' && message.what === 'node') session.end(lacksNode);
    else if (message.type === 'absent') isInstalled = false;
  });
  const timer = setTimeout(() => session.end(phrase('The host did not answer in time.')), endsWithin);
  session.input.end(input);
  const { isClean, cause } = await session.ended;
  clearTimeout(timer);
  if (!isClean) throw new Refusal(cause);
  return isInstalled;
}

/** Copies this very version over the connection, into a folder of its own. */
export async function install(ssh: Ssh): Promise<void> {
  const files = gzipSync(JSON.stringify(hostFiles()), { level: 1 }).toString('base64');
  const given = { id: thisBuild().id, files, marker, minimumNode };
  await runThere(ssh, nodeCommand(), `const given = ${JSON.stringify(given)};${unpack}`);
}

/** Checks the machine, installs this version if need be, and makes the desktop's key known there. */
export async function prepareMachine(ssh: Ssh, publicKey: string): Promise<void> {
  const enrol = gatewayCommand(thisBuild().id, 'enrol', Buffer.from(publicKey).toString('hex'));
  if (await runThere(ssh, enrol)) return;
  await install(ssh);
  await runThere(ssh, enrol);
}
