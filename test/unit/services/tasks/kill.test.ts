import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Night } from './night';

// Each kill copies and deletes a whole home, and a kill of the process needs nothing to have reached a real disk.
beforeEach(() => {
  const usual = tmpdir();
  if (existsSync('/dev/shm')) process.env.TMPDIR = '/dev/shm';
  return () => {
    process.env.TMPDIR = usual;
  };
});

/** Does what the user would, until the task is cleared away. */
async function seeThrough(night, verb) {
  let isAsking = false;
  async function look() {
    const task = await night.task('t1');
    if (task.state === 'ready' && !isAsking) {
      isAsking = true;
      night.call(verb, { id: 't1' }).catch(() => {});
    }
    return task.cleared ? 'over' : task;
  }
  await expect.poll(look, { timeout: 30_000, interval: 5 }).toBe('over');
}

async function expectWhole(night, verb, where) {
  expect(readdirSync(join(night.dir, 'sentinel-worktrees')), where).toEqual([]);
  expect(night.git('worktree', 'list').split('\n'), where).toHaveLength(1);
  if (verb === 'task.discard') await night.call('task.restore', { id: 't1' });
  const [branch, log] = verb === 'task.merge' ? ['main', 'Work\nStart'] : ['sentinel/t1-work', 'Start'];
  expect(night.git('diff', '--name-status', 'main^{/Start}', branch), where).toBe('M\ta.txt\nA\tnew');
  expect(night.git('show', `${branch}:a.txt`), where).toBe('a\nonce');
  expect(night.git('log', '--format=%s'), where).toBe(log);
  expect([night.git('status', '--short'), night.read('b.txt')], where).toEqual(['M b.txt', 'mine']);
  expect(night.host.store.runIds(), where).toHaveLength(1);
}

test.each([
  ['task.merge', 30],
  ['task.discard', 5],
])(
  'a kill after any write on the way through %s loses nothing and repeats nothing',
  { timeout: 400_000 },
  async (verb, least) => {
    const night = new Night({ 'b.txt': 'b' });
    night.write('b.txt', 'mine');
    const work = 'Work\n$ echo once >> a.txt; touch new';
    await (verb === 'task.discard' ? night.ready(work) : night.add(work));
    // Kills that leave the very same bytes, as after a write that changed nothing, share one restart.
    const kills = new Map();
    let steps = 0;
    night.onWrite = () => {
      const remains = night.remains();
      steps += 1;
      if (!kills.has(remains)) kills.set(remains, { restart: night.freeze(), where: `killed after ${steps} steps` });
    };
    await seeThrough(night, verb);
    night.onWrite = () => {};
    await expectWhole(night, verb, 'not killed');

    expect(steps).toBeGreaterThanOrEqual(least);
    for (const { restart, where } of kills.values()) {
      await restart();
      await seeThrough(night, verb);
      await expectWhole(night, verb, where);
    }
  },
);
