// What the npm scripts run. It imports nothing from node_modules, because each task does its own set-up.
import { build, installDependencies } from './lib/checkout.mjs';
import { requireDebianPackages, sandboxPrograms } from './lib/debian.mjs';
import { hasDisplay, runOnDesktop, runOnDesktops } from './lib/desktop.mjs';
import { launchCommand, setUpElectron } from './lib/electron.mjs';
import { withInstalls } from './lib/installs.mjs';
import { setUpNtfy } from './lib/ntfy.mjs';
import { buildPackages } from './lib/package.mjs';
import { run, runScript, say, SetUpError, tool } from './lib/process.mjs';

const [name = '', ...args] = process.argv.slice(2);

/**
 * @param {string} file
 * @param {Parameters<typeof runOnDesktop>[1]} [options]
 */
function driveApp(file, options) {
  build();
  runOnDesktop([...tool('tsx'), '--tsconfig', 'tsconfig.base.json', file, ...args], options);
}

function start() {
  build();
  setUpElectron();
  if (!hasDisplay) throw new SetUpError('There is no display to open Sentinel on. `npm run demo` works without one.');
  // Terminals inside Electron apps can leak this variable, which would start the app as plain Node.
  run([...launchCommand(), ...args], { env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } });
}

function check() {
  installDependencies();
  requireDebianPackages(sandboxPrograms);
  run([...tool('oxfmt'), '--check']);
  run([...tool('oxlint'), '--type-aware', '--deny-warnings']);
  run([...tool('typescript', 'tsc'), '--build']);
  run([...tool('vitest'), 'run']);
}

/** @param {string[]} options */
const playwright = (...options) => [...tool('@playwright/test', 'playwright'), 'test', ...options];

function e2e() {
  build();
  setUpNtfy();
  if (args.length > 0 || process.platform !== 'linux') return runOnDesktop(playwright(...args));
  return runOnDesktops([1, 2].map((half) => playwright(`--shard=${half}/2`, `--output=test-results/${half}`)));
}

function testPackages() {
  withInstalls((commands) => {
    process.env.INSTALLED_COMMANDS = JSON.stringify(commands);
    runOnDesktop(playwright(...args));
  });
}

function test() {
  check();
  if (process.platform === 'linux') return e2e();
  build();
  say('The end-to-end tests were not run: they drive a virtual Linux desktop');
}

/** @type {Record<string, () => unknown>} */
const tasks = {
  start,
  build,
  check,
  e2e,
  test,
  'test:packages': testPackages,
  package: () => buildPackages(args),
  demo: () => driveApp('test/demo/main.ts', { preferRealDisplay: true }),
  bench: () => driveApp('test/bench/main.ts'),
  soak: () => driveApp('test/bench/soak.ts'),
};

await runScript(() => {
  const task = tasks[name];
  if (!task) throw new SetUpError(`Name a task: ${Object.keys(tasks).join(', ')}`);
  return task();
});
