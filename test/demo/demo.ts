import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { minute } from '@core/format';
import { packageRoot } from '../../scripts/lib/process.mjs';
import { describe } from './events';
import { answerEverything, mergeTasks, walkAway } from './owner';
import { illustrate, photographHero } from './pictures';
import { Stage } from './stage';
import { giveTour } from './tour';

const options = process.argv.slice(2);
const wantsPictures = options.includes('--screenshots');
const isWatched = !wantsPictures && !process.env.SENTINEL_VIRTUAL_DESKTOP;

async function perform(stage) {
  console.log('Sentinel demo: the real Claude Code and a scripted local model, at work on four throwaway projects.');
  console.log('No account is used. The edits, tests and commits are real; token counts, costs and past runs are not.');
  if (isWatched) console.log('Click, answer and type as you like. To finish, quit the app or press Ctrl+C.');
  else stage.on('entry', (run, entry) => report(run.name, describe(entry, run.folder)));

  await stage.open();
  await walkAway(stage);
  if (isWatched) {
    giveTour(stage);
    return stage.closed;
  }

  const screenshot = join(packageRoot, 'test-results', 'demo.png');
  await (wantsPictures ? illustrate(stage) : photographHero(stage, screenshot).then(() => answerEverything(stage)));
  await mergeTasks(stage);
  console.log(wantsPictures ? `Pictures: ${join(packageRoot, 'docs', 'images')}` : `Screenshot: ${screenshot}`);
}

function report(project, text) {
  if (text) console.log(`${new Date().toLocaleTimeString('en-GB')}  ${project.padEnd(8)}  ${text}`);
}

async function cutShort(stage) {
  const closed = await Promise.race([stage.closed, sleep(5 * minute)]);
  throw new Error(closed ? 'The app closed before the end.' : 'It had not finished after five minutes.');
}

if (options.some((option) => option !== '--screenshots')) {
  console.error('Usage: npm run demo [-- --screenshots]');
  process.exit(2);
}

// Once the terminal is gone, nobody reads these.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
const interrupted = Promise.race([once(process, 'disconnect'), once(process, 'SIGTERM')]);

const stage = await Stage.build();
try {
  await Promise.race([perform(stage), interrupted, isWatched ? stage.closed : cutShort(stage)]);
} catch (error) {
  // Quitting the app while it starts is no failure.
  const hasQuit = isWatched && (await Promise.race([stage.closed, sleep(3000)]));
  if (!hasQuit) {
    process.exitCode = 1;
    console.error(`The demo failed. ${error.message}\n${await stage.diagnostics()}`);
  }
} finally {
  await stage.strike();
}
process.exit();
