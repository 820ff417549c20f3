import { type ChildProcess, spawn } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import type { Testament } from '@core/app/night/types';
import { inboxRoute } from '@core/app/route';
import { minute } from '@core/format';
import { type Phrase, phrase } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { z } from 'zod';
import type { Host } from '../../host/host';
import { environmentInput } from '../../host/run-commands';

const maxRevivals = 3;
const revivalMemory = 30 * minute;

const testamentInput = z.object({
  runs: z.array(z.object({ id: z.string(), env: environmentInput })),
  until: z.number().optional(),
  revivals: z.array(z.number()),
});

const recent = (times: number[]): number[] => times.filter((at) => at > Date.now() - revivalMemory);

interface Launchers {
  /** The built `keeper.ts`. */
  keeper: string;
  /** The program and arguments that start the app. */
  app: string[];
}

/** While work is left unattended, keeps a process beside the app that starts it again, should it end without a Quit. */
export function keepAlive(host: Host, launchers: Launchers): void {
  const { runs, settings, world } = host;
  let keeper: ChildProcess | undefined;
  let told: Testament | undefined;
  let revivals: number[] = [];
  let isOff = false;
  /** The next app inherits it, so the keeper waits for the login shell's answer. */
  let environment: NodeJS.ProcessEnv | undefined;

  function testament(): Testament | undefined {
    const live = runs.list().filter(({ state }) => isLive(state) || state.process.restartAt !== undefined);
    const { night } = world.state;
    const isUnattended = Boolean(night) || live.some((run) => run.settings['permit.enabled']);
    if (isOff || !environment || !isUnattended || recent(revivals).length > maxRevivals) return undefined;
    return { runs: live.map(({ id, env }) => ({ id, env })), until: night?.until, revivals };
  }

  function startKeeper(): ChildProcess {
    const child = spawn(process.execPath, [launchers.keeper, ...launchers.app], {
      detached: true,
      windowsHide: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      env: { ...environment, SENTINEL_HOME: host.store.home, ELECTRON_RUN_AS_NODE: '1' },
    });
    child.on('error', (error) => host.log.error('Could not reach the keeper', error));
    return child.on('exit', (code) => {
      if (keeper !== child) return;
      keeper = told = undefined;
      // One that was killed is replaced. One that failed would only fail again.
      isOff ||= code !== null;
      if (code !== null) host.log.error(`The keeper exited with ${code}`);
      follow();
    });
  }

  function follow(): void {
    const next = testament();
    if (isDeepStrictEqual(next, told)) return;
    told = next;
    if (next) {
      keeper ??= startKeeper();
      keeper.send(next);
    } else {
      keeper?.kill('SIGKILL');
      keeper = undefined;
    }
  }

  function tell(body: Phrase): void {
    host.problems.report('revived', body);
    host.alerts.emit('raised', { kind: 'warning', title: phrase('Sentinel is back'), body, route: inboxRoute });
  }

  function resume({ runs: wereLive, until = Infinity }: Testament): number {
    const isOver = Date.now() >= until;
    const interrupted = wereLive.flatMap(({ id, env }) => {
      const run = runs.find(id);
      return !isOver && run?.state.process.phase === 'interrupted' ? [{ run, env }] : [];
    });
    for (const { run, env } of interrupted) {
      run.env = env;
      run.dispatch({ type: 'run.resume' });
    }
    return runs.list().filter(({ state }) => isLive(state)).length;
  }

  host.commands.add('app.revive', { input: testamentInput, cli: true }, (left) => {
    revivals = recent([...left.revivals, Date.now()]);
    tell(
      revivals.length > maxRevivals
        ? phrase('Sentinel ended unexpectedly {{n}} times in half an hour, so its runs were not resumed.', {
            n: revivals.length,
          })
        : phrase('Sentinel ended unexpectedly and started again. Runs resumed: {{n}}.', { n: resume(left) }),
    );
    follow();
  });
  runs.on('changed', follow);
  settings.on('changed', follow);
  world.on('changed', (key) => key === 'night' && follow());
  host.onClose(() => {
    isOff = true;
    follow();
  });
  void host.environment.then((env) => {
    environment = { ...process.env, ...env };
    follow();
  });
}
