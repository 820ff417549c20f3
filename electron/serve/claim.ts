import { lstatSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { findApp } from '../cli/connection';
import { whileLocked } from '../store/file-lock';
import { ownerOnlyFile } from '../store/home';
import { isRunning } from '../system/process-tree';

/** A host answers within this time. After it, a living process with the claim's id may be any other. */
const startsWithin = minute;

const claimPath = (home: string): string => join(home, 'serve.pid');

/** The living process that a file names, by its text or, as Chromium's lock does, by the end of its link. */
function claimAt(path: string): { pid: number; isFresh: boolean } | undefined {
  const file = lstatSync(path, { throwIfNoEntry: false });
  if (!file) return undefined;
  const pid = Number(/\d+$/.exec(file.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'utf8'))?.[0]);
  const isAlive = pid > 0 && pid !== process.pid && isRunning(pid);
  return isAlive ? { pid, isFresh: Math.abs(Date.now() - file.mtimeMs) < startsWithin } : undefined;
}

const inUse = (home: string, pid: number, by: 'serve' | 'app'): Refusal =>
  new Refusal(
    by === 'serve'
      ? phrase('"sentinel serve" is using {{home}} (process {{pid}}). End it with "sentinel quit".', { home, pid })
      : phrase('The Sentinel app is using {{home}} (process {{pid}}). End it with "sentinel quit".', { home, pid }),
  );

/** For the app, which Chromium's lock keeps from a second app. */
export async function requireNotServed(home: string): Promise<void> {
  const claim = claimAt(claimPath(home));
  if (claim && (claim.isFresh || (await findApp(home))?.pid === claim.pid)) throw inUse(home, claim.pid, 'serve');
}

/** Makes this process the store's one host, or throws a Refusal. Returns a function that gives the store up. */
export async function claimStore(home: string): Promise<() => void> {
  const path = claimPath(home);
  const answering = (await findApp(home))?.pid;
  whileLocked(path, () => {
    const [serve, app] = [claimAt(path), claimAt(join(home, 'chromium', 'SingletonLock'))];
    if (serve && (serve.isFresh || serve.pid === answering)) throw inUse(home, serve.pid, 'serve');
    const appPid = answering ?? (app?.isFresh ? app.pid : undefined);
    if (appPid !== undefined) throw inUse(home, appPid, 'app');
    writeFileSync(path, String(process.pid), ownerOnlyFile);
  });
  return () => rmSync(path, { force: true });
}
