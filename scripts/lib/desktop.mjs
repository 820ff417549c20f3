import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { requireDebianPackages, virtualDesktop } from './debian.mjs';
import { setUpElectron } from './electron.mjs';
import { isRoot, run, runTogether, say } from './process.mjs';

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** A prefix that leaves a command only loopback, where we may create a network namespace. */
function withoutNetwork() {
  if (!isRoot) return [];
  if (spawnSync('unshare', ['--net', 'true']).status !== 0) {
    say('This machine allows no network namespace, so the network stays reachable');
    return [];
  }
  return ['unshare', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
}

function onVirtualDesktop() {
  // Searching from a number of our own keeps desktops that start at the same moment apart.
  const display = [`--server-num=${100 + (process.pid % 50_000)}`, '--auto-servernum'];
  const session = ['bash', join(import.meta.dirname, 'desktop-session.sh')];
  return ['xvfb-run', ...display, '--server-args=-screen 0 1600x1000x24 -noreset', ...session];
}

/**
 * Runs a command with Electron set up and, on Linux, on a desktop of its own, which sets SENTINEL_VIRTUAL_DESKTOP.
 * @param {string[]} commandLine
 * @param {{ preferRealDisplay?: boolean }} [options]
 */
export function runOnDesktop(commandLine, { preferRealDisplay = false } = {}) {
  const env = { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: setUpElectron() };
  const options = { cwd: process.cwd(), env, label: commandLine.join(' ') };
  if (process.platform !== 'linux') return run(commandLine, options);
  if (preferRealDisplay && hasDisplay) return run([...withoutNetwork(), ...commandLine], options);

  requireDebianPackages(virtualDesktop);
  const desktop = {
    SENTINEL_VIRTUAL_DESKTOP: '1',
    XDG_SESSION_TYPE: 'x11',
    WAYLAND_DISPLAY: undefined,
    NO_AT_BRIDGE: '1',
  };
  run([...withoutNetwork(), ...onVirtualDesktop(), ...commandLine], { ...options, env: { ...env, ...desktop } });
}

/**
 * Runs the commands at the same time, each on a Linux desktop of its own.
 * @param {string[][]} commandLines
 */
export function runOnDesktops(commandLines) {
  // Once and beforehand, since two installs at the same time would collide.
  process.env.ELECTRON_OVERRIDE_DIST_PATH = setUpElectron();
  requireDebianPackages(virtualDesktop);
  const onDesktop = [process.execPath, join(import.meta.dirname, '../on-desktop.mjs')];
  return runTogether(commandLines.map((commandLine) => [...onDesktop, ...commandLine]));
}
