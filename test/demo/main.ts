// `npm run demo`. Ctrl+C or a closed terminal can kill this process outright, so the demo runs in one of its own, which
// sees this one go and then cleans up.
import { fork } from 'node:child_process';
import { join } from 'node:path';

const demo = fork(join(import.meta.dirname, 'demo.ts'), process.argv.slice(2), { detached: true, silent: true });
demo.stdout.pipe(process.stdout);
demo.stderr.pipe(process.stderr);
demo.on('exit', (code) => (process.exitCode = code ?? 1));
