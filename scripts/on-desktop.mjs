// Usage: node scripts/on-desktop.mjs COMMAND [ARG...]
import { runOnDesktop } from './lib/desktop.mjs';
import { runScript } from './lib/process.mjs';

await runScript(() => runOnDesktop(process.argv.slice(2)));
