import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const packageRoot = resolve(import.meta.dirname, '../..');
export const isRoot = process.getuid?.() === 0;

/** A failure whose message already says what to do, so it needs no stack trace. */
export class SetUpError extends Error {}

/** @param {string} file */
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/**
 * Progress goes to stderr, because stdout may belong to the `sentinel` command.
 * @param {string} message
 */
export const say = (message) => console.error(`sentinel: ${message}`);

/** Sends a child's stdout to stderr. @type {import('node:child_process').SpawnSyncOptions} */
export const toStderr = { stdio: ['ignore', 2, 2] };

/**
 * @param {string[]} commandLine
 * @param {import('node:child_process').SpawnSyncOptions & { label?: string }} [options]
 */
export function run([command = '', ...args], { label = [command, ...args].join(' '), ...options } = {}) {
  const { status, error } = spawnSync(command, args, { cwd: packageRoot, stdio: 'inherit', ...options });
  if (status !== 0) throw new SetUpError(error?.message ?? `Failed: ${label}`);
}

/**
 * Runs the commands at the same time, and lets all of them end before it fails.
 * @param {string[][]} commandLines
 */
export async function runTogether(commandLines) {
  const exits = await Promise.all(
    commandLines.map(([command = '', ...args]) =>
      once(spawn(command, args, { cwd: packageRoot, stdio: 'inherit' }), 'exit'),
    ),
  );
  const failed = commandLines.find((_, index) => exits[index]?.[0] !== 0);
  if (failed) throw new SetUpError(`Failed: ${failed.join(' ')}`);
}

/**
 * The command line of a dependency's program. It skips node_modules/.bin, whose Windows entries need a shell.
 * @param {string} packageName
 * @param {string} [program]
 */
export function tool(packageName, program = packageName) {
  const folder = join(packageRoot, 'node_modules', packageName);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, bin[program] ?? bin)];
}

/** @param {() => unknown} script */
export async function runScript(script) {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
