import { working } from '../queue/support';

export const folder = '/home/dev/app';

/** A checkpoint of the tree `tree`, in which `paths` have changed. */
export function change(bench, tree, paths = ['cart.js'], reason = 'tools') {
  const checkpoint = { id: tree, runId: 'run1', at: bench.now, reason, files: paths.length, tree, manifest: tree };
  bench.dispatch({ type: 'checkpoint.taken', folder, checkpoint, paths, changedFiles: tree === 'base' ? 0 : 1 });
}

export function checkedRun({ away = true, ...settings } = {}) {
  const bench = working({ 'verify.command': 'npm test', ...settings });
  bench.world = { away };
  change(bench, 'base', [], 'start');
  return bench;
}

export const capture = (bench) => bench.dispatch({ type: 'verify.captured', id: bench.run.verify.attempt.id });

export function finishCheck(bench, passed, { flags = [], ...more } = {}) {
  const { id, command } = bench.effectsOf('verify.run').at(-1);
  const check = {
    command,
    passed,
    output: 'not ok 1 - total',
    at: bench.now,
    tree: bench.run.workspace.workTree,
    ...more,
  };
  bench.dispatch({ type: 'verify.finished', id, finding: { check, flags } });
}

export function stopAndCheck(bench, passed, more) {
  bench.wait(1000);
  bench.stop('All tests pass.');
  capture(bench);
  finishCheck(bench, passed, more);
}
