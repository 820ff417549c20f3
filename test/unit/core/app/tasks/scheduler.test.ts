import { addTask, editTask, moveTask, withTask } from '@core/app/tasks/backlog';
import { conditionsOf, isNight } from '@core/app/tasks/conditions';
import { advanceTask } from '@core/app/tasks/machine';
import { freePorts, schedule } from '@core/app/tasks/scheduler';
import { emptyBacklog, isActive, storedBacklog } from '@core/app/tasks/types';
import { Refusal } from '@core/phrase';
import { defaults } from '@core/settings/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bench } from '../../../support/bench';

const at = (day, hour) => new Date(2030, 0, day, hour).getTime();
const calm = { now: at(1, 22), parallel: 2, isUnderPressure: false };
const draft = (project, more = {}) => ({ project, checkout: project, target: 'main', text: 'Work', ...more });
const backlogOf = (...drafts) => drafts.reduce((backlog, one) => addTask(backlog, one, at(1, 21)), emptyBacklog);
const started = (backlog, conditions) => schedule(backlog, { ...calm, ...conditions }).start.map(({ id }) => id);
const rested = (verdict) => ({ type: 'rested', result: { verdict, flags: [] } });

test('projects take turns, each in the user’s order', () => {
  let backlog = moveTask(backlogOf(draft('/a'), draft('/a'), draft('/a'), draft('/b'), draft('/b')), 't3', 't1');
  expect(started(backlog, {})).toEqual(['t3', 't4']);
  const order = [];
  for (let now = 1; now <= 5; now++) {
    const [task] = schedule(backlog, { ...calm, parallel: 1 }).start;
    order.push(task.id);
    backlog = withTask(backlog, advanceTask(advanceTask(task, { type: 'started' }, now), rested('ready'), now));
  }
  expect(order).toEqual(['t3', 't4', 't1', 't5', 't2']);
});

test('the stop time holds what was queued before it, and not the next evening’s tasks', () => {
  const backlog = addTask(backlogOf(draft('/a')), draft('/a'), at(2, 20));
  const stopBy = { time: '07:00', since: 0 };
  expect(started(backlog, { stopBy, now: at(2, 6) })).toContain('t1');
  expect(started(backlog, { stopBy, now: at(2, 21) })).toEqual(['t2']);
});

test('a spent budget and a plan’s limit halt the backlog, and a lunch break is no night', () => {
  const settings = { ...defaults, 'budget.all.usd': 5, 'budget.all.action': 'finish' };
  const spent = (usd) => ({ sharedSpending: { usd, since: 0, workedMs: 0, handoffs: 0 } });
  expect([4, 5].map((usd) => conditionsOf([], settings, spent(usd), 0).halt)).toEqual([undefined, 'budget']);
  const run = { ...new Bench().run, limits: { stop: { trouble: 'rate-limit', resumeAt: 10 } } };
  expect([9, 10].map((now) => conditionsOf([run], defaults, {}, now).halt)).toEqual(['plan', undefined]);
  expect([13, 22].map((hour) => isNight(defaults, { away: true }, at(1, hour)))).toEqual([false, true]);
});

test('a cycle, another repository and an unknown task are refused', () => {
  const backlog = backlogOf(draft('/a'), draft('/a', { after: ' T1' }), draft('/b'));
  expect(() => editTask(backlog, 't1', { after: '2' }, 0)).toThrow('t1 → t2 → t1');
  expect(() => editTask(backlog, 't3', { after: 't1' }, 0)).toThrow('another repository');
  expect(() => addTask(backlog, draft('/a', { after: 't9' }), 0)).toThrow('no task t9');
  expect(() => addTask(backlog, draft('/a', { text: ' \n' }), 0)).toThrow('needs some text');
});

const id = fc.integer({ min: 1, max: 8 }).map((n) => `t${n}`);
const maybe = (value) => fc.oneof(fc.constant(undefined), fc.constant(undefined), value);
const event = fc.constantFrom(
  ...['ready', 'ready', 'failing', 'blocked'].map(rested),
  ...['released', 'sentBack', 'mergeBegan', 'mergeFailed', 'merged', 'discarded', 'restored'].map((type) => ({ type })),
);
const adding = fc.record({
  after: maybe(id),
  hold: maybe(fc.constant('paused')),
  proposedBy: maybe(fc.constant('run')),
});
const act = fc.oneof(
  fc.tuple(fc.constantFrom('/a', '/b', '/c'), adding).map(
    ([project, more]) =>
      (backlog, now) =>
        addTask(backlog, draft(project, more), now),
  ),
  fc.tuple(id, id).map(
    ([one, after]) =>
      (backlog, now) =>
        editTask(backlog, one, { after }, now),
  ),
  fc.tuple(id, id).map(
    ([one, before]) =>
      (backlog) =>
        moveTask(backlog, one, before),
  ),
  {
    weight: 3,
    arbitrary: fc.tuple(fc.nat(), event).map(([n, happened]) => (backlog, now) => {
      const task = backlog.tasks[n % backlog.tasks.length];
      return task ? withTask(backlog, advanceTask(task, happened, now)) : backlog;
    }),
  },
);
const weather = fc.record({ isUnderPressure: fc.boolean(), halt: maybe(fc.constant('budget')) });

test('whatever happens, no limit is passed, no slot is wasted, and all that can end does', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 3 }),
      fc.array(fc.tuple(act, weather), { size: 'medium' }),
      (parallel, steps) => {
        let [backlog, now] = [emptyBacklog, 0];
        const apply = (task, happened) => (backlog = withTask(backlog, advanceTask(task, happened, ++now)));
        const current = (wanted) => backlog.tasks.find((task) => task.id === wanted);
        const isGood = (task) =>
          task.stage === 'merged' || (task.stage === 'resting' && task.result.verdict === 'ready');
        const isFree = (task) =>
          task.stage === 'queued' &&
          !task.hold &&
          !task.proposedBy &&
          (task.site || !task.after || isGood(current(task.after)));
        const load = (project) => backlog.tasks.filter((task) => isActive(task) && task.project === project).length;

        function startAll(conditions) {
          const slots = conditions.halt ? 0 : conditions.isUnderPressure ? 1 : parallel;
          const { start, waits } = schedule(backlog, { ...calm, ...conditions, parallel });
          for (const task of start) {
            const rivals = backlog.tasks.filter(isFree);
            expect(rivals).toContain(task);
            expect(load(task.project)).toBe(Math.min(...rivals.map(({ project }) => load(project))));
            expect(backlog.tasks.filter(isActive).length).toBeLessThan(slots);
            apply(task, { type: 'started' });
            const site = {
              branch: task.id,
              worktree: task.id,
              base: '',
              progress: 'made',
              firstPort: freePorts(backlog),
            };
            apply(current(task.id), { type: 'sited', site: task.site ?? site });
          }
          expect(backlog.tasks.some(isFree) && backlog.tasks.filter(isActive).length < slots).toBe(false);
          expect(Object.keys(waits)).toHaveLength(backlog.tasks.filter(({ stage }) => stage === 'queued').length);
        }

        for (const [change, conditions] of steps) {
          try {
            backlog = change(backlog, ++now);
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }
          startAll(conditions);
        }
        for (const task of backlog.tasks) if (task.stage === 'merging') apply(task, { type: 'merged' });
        for (const task of backlog.tasks) if (task.stage === 'discarded') apply(task, { type: 'restored' });
        for (const task of backlog.tasks) if (task.stage === 'resting') apply(task, { type: 'sentBack' });
        for (const task of backlog.tasks) if (task.stage === 'queued') apply(task, { type: 'released' });
        for (startAll({}); backlog.tasks.some(isActive); startAll({}))
          apply(backlog.tasks.find(isActive), rested('ready'));

        expect(backlog.tasks.filter(isGood)).toHaveLength(backlog.lastNumber);
        expect(new Set(backlog.tasks.map(({ site }) => site.firstPort)).size).toBe(backlog.lastNumber);
        expect(storedBacklog.parse(JSON.parse(JSON.stringify(backlog)))).toEqual(backlog);
      },
    ),
    { seed: 15, numRuns: 200 },
  );
});
