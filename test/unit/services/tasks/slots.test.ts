import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { english } from '@core/phrase';
import { expect, onTestFinished, test, vi } from 'vitest';
import { governorService } from '../../../../electron/services/governor';
import { Night } from './night';

// The tests say when there is pressure, so no reading ever comes.
vi.mock('../../../../electron/system/sampler', () => ({ machineSampler: () => () => new Promise(() => {}) }));

/** One slot, and a set-up that goes on until it is let go. */
function governed(enforcement) {
  const night = new Night({
    'setup.sh': 'echo $PORT >> "$HOME/began"; until test -e "$HOME/go"; do sleep 0.02; done',
  });
  const { world, settings } = night.host;
  const set = world.set.bind(world);
  world.set = (key, value) => key === 'pressure' || set(key, value);
  settings.choose({ 'tasks.setup': 'sh setup.sh', 'load.level': 'low', 'load.enforcement': enforcement });
  governorService(night.host);
  set('isWatched', true);
  const at = (name) => join(night.dir, name);
  return {
    night,
    press: (pressure) => {
      set('pressure', pressure);
      world.emit('changed', 'isWatched');
    },
    began: () => (existsSync(at('began')) ? readFileSync(at('began'), 'utf8').trim().split('\n').length : 0),
    letGo: () => writeFileSync(at('go'), ''),
    held: () => world.state.load?.slotsInUse,
  };
}
const soon = { timeout: 15_000, interval: 10 };

test("a set-up holds a slot, and under pressure a merge waits for it, as a run's own check does", async () => {
  const { night, press, began, letGo, held } = governed('limit');
  night.host.settings.set('tasks.setup', '');
  await night.ready('One\n$ touch one');
  night.host.settings.set('tasks.setup', 'sh setup.sh');
  await night.add('Two\n$ touch two');
  await expect.poll(began, soon).toBe(1);
  await expect.poll(held, soon).toBe(1);

  press(['cpu']);
  const run = night.host.runs.get((await night.task('t1')).runId);
  run.dispatch({ type: 'slot.request', jobId: 'check', summary: 'sh check.sh' });
  const merged = night.call('task.merge', { id: 't1' });
  const { note } = await night.until('t1', { wait: 'pressure' });
  expect(english(note)).toBe('Waits for the machine to calm down');
  await expect.poll(() => night.host.world.state.load.jobs, soon).toMatchObject([{ id: 'check', phase: 'waiting' }]);
  expect([began(), held()]).toEqual([1, 1]);

  letGo();
  await expect.poll(() => run.state.load.jobs, soon).toMatchObject([{ phase: 'running' }]);
  expect(began()).toBe(1);
  run.dispatch({ type: 'slot.release', jobId: 'check' });
  await merged;
  await night.until('t2', { state: 'ready' });
  await expect.poll(held, soon).toBe(0);
});

test('Strict holds a set-up until the pressure ends, and a discarded task leaves the line', async () => {
  const { night, press, began, letGo } = governed('strict');
  letGo();
  press(['memory']);
  await night.until(await night.add('One'), { stage: 'preparing', wait: 'pressure' });
  await night.call('task.discard', { id: 't1' });
  await night.until('t1', { cleared: 'worktree' });
  await night.until(await night.add('Two\n$ touch two'), { stage: 'preparing', wait: 'pressure' });
  expect(began()).toBe(0);
  press([]);
  await night.until('t2', { state: 'ready' });
  expect(began()).toBe(1);
});

test('after the longest wait Strict turns a merge down, and a set-up waits on', async () => {
  const { night, press, began, letGo } = governed('strict');
  letGo();
  await night.ready('One\n$ touch one');
  press(['cpu']);
  const merged = night.call('task.merge', { id: 't1' }).catch(({ message }) => message);
  await night.until('t1', { wait: 'pressure' });
  await night.until(await night.add('Two'), { stage: 'preparing', wait: 'pressure' });
  vi.useFakeTimers({ now: Date.now() + 10 * minute, toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  press(['cpu', 'memory']);
  expect(await merged).toBe('The load stayed too high.');
  expect([began(), night.read('one')]).toEqual([1, false]);
  expect(await night.call('task.list')).toMatchObject([{ state: 'ready' }, { stage: 'preparing', wait: 'pressure' }]);
});
