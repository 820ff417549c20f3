// A process of its own, beside the app. A Quit ends it first, so it outlives only an app that crashed or was killed.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Testament } from '@core/app/night/types';
import { second } from '@core/format';
import { connect } from './cli/connection';
import { sentinelHome } from './store/home';
import { Log } from './store/log';

/** Until the old process is quite gone, it holds the lock that a new one needs. */
const goneWithin = second;

const home = sentinelHome();
let testament: Testament | undefined;

async function revive(): Promise<void> {
  await sleep(goneWithin);
  if (testament) await connect(home)('app.revive', testament);
}

globalThis.sentinelLaunchCommand = () => Promise.resolve(process.argv.slice(2));
process.on('message', (message: Testament) => (testament = message));
process.once('disconnect', () => {
  revive().catch((error: unknown) => new Log(home).error('Could not bring the app back', error));
});
