import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { features } from '@core/features';
import { hour } from '@core/format';
import { english } from '@core/phrase';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { watchClock } from '../../../electron/host/clock';
import { Host } from '../../../electron/host/host';
import { Archive } from '../../../electron/services/history/archive';
import { listProfiles } from '../../../electron/services/profiles/profile-store';
import { scratchFolder } from '../support/scratch';

vi.mock('node:os', async (original) => ({ ...(await original()), uptime: () => performance.now() / 1000 }));

const fixture = join(import.meta.dirname, '../../fixtures/store-1');
const [id] = readdirSync(join(fixture, 'runs'));
const runFile = join('runs', id, 'run.json');
const written = JSON.parse(readFileSync(join(fixture, runFile), 'utf8')).run;

beforeEach(() => {
  vi.useFakeTimers({ now: written.createdAt + hour, toFake: ['Date', 'performance', 'setInterval', 'clearInterval'] });
});
afterEach(() => vi.useRealTimers());

/** A copy of the fixture with the spare files that it leaves out, each the same as its original. */
function copy(changeRun) {
  const home = scratchFolder();
  cpSync(fixture, home, { recursive: true });
  const run = structuredClone(written);
  changeRun?.(run);
  if (changeRun) writeFileSync(join(home, runFile), JSON.stringify({ format: 1, run }));
  for (const file of filesIn(home)) cpSync(join(home, file), join(home, `${file}.spare`));
  return home;
}

const filesIn = (home) =>
  readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
const cutOff = (path) => truncateSync(path, Math.floor(statSync(path).size / 2));

function open(home) {
  const host = new Host(home, Promise.resolve({}));
  host.runs.restore();
  onTestFinished(() => host.runs.list().forEach((run) => run.dispose()));
  const problems = () => host.world.state.problems.map(({ text }) => english(text));
  return { host, run: host.runs.find(id), problems };
}

function expectWhole({ host, run }) {
  const { queue, decisions, away, watchers, milestones, notices, summary, project } = run.view();
  expect(summary).toMatchObject({ state: 'interrupted', handoffs: 1, waiting: 2 });
  expect(summary.costUsd).toBeCloseTo(written.usage.contexts[0].costUsd + written.usage.contexts[1].costUsd);
  expect(queue.items).toMatchObject([{ text: 'Paint the door' }]);
  expect(decisions.open).toMatchObject([{ id: 'd1', question: 'Which colour?', options: ['Red', 'White'] }]);
  expect(away.filed).toMatchObject([{ call: expect.stringContaining('git push origin main') }]);
  expect(watchers.pending).toMatchObject([{ message: 'Check the lamp' }]);
  expect(milestones.steps.map(({ title }) => title)).toEqual(['Lay the base', 'Fit the lamp']);
  expect(notices.warnings).toEqual([]);
  expect(run.settings).toMatchObject({ 'budget.usd': 25, 'budget.all.usd': 40, 'permissions.commit': 'ask' });
  expect(host.settings.for()['permissions.commit']).toBe('default');
  expect(host.settings.get('autopilot.threshold', project)).toBe('150k');
  expect(listProfiles(host.settings.stored).at(-1).name).toBe('Harbour');
}

it('opens whole, with its history', async () => {
  const opened = open(copy());
  expectWhole(opened);
  expect(opened.problems()).toEqual([]);
  const archive = new Archive(opened.host);
  expect(await archive.search('lighthouse lamp')).toMatchObject([{ id, state: 'interrupted' }]);
  expect((await opened.run.journal.read(0, ['handoff'])).entries).toMatchObject([{ number: 1, cause: 'user' }]);
});

it('opens without any one slice or field that a feature starts with, as after an update that adds it', () => {
  const paths = features.flatMap(({ name, initial }) => [[name], ...Object.keys(initial).map((key) => [name, key])]);
  for (const path of [...paths, ['process', 'options', 'args']]) {
    const at = (run) => path.slice(0, -1).reduce((inner, key) => inner?.[key], run) ?? {};
    const { run, problems } = open(copy((stored) => delete at(stored)[path.at(-1)]));
    run.dispatch({ type: 'run.resume' });
    expect(at(run.state), path.join('.')).toHaveProperty([path.at(-1)]);
    expect([...problems(), ...run.state.notices.warnings.filter(({ text }) => text.values?.feature)]).toEqual([]);
  }
});

it('keeps a slice that it does not know', () => {
  const home = copy((run) => (run.later = { kept: true }));
  open(home).run.save();
  expect(JSON.parse(readFileSync(join(home, runFile), 'utf8')).run.later).toEqual({ kept: true });
});

it.each(filesIn(fixture))('says that %s is cut off, and loses nothing, also at the next launch', (file) => {
  const home = copy();
  cutOff(join(home, file));
  const opened = open(home);
  if (file !== runFile) {
    const { format: _format, ...before } = JSON.parse(readFileSync(join(fixture, file), 'utf8'));
    expect(opened.host.store.document(file.replace('.json', ''), z.looseObject({}), {}).value).toEqual(before);
  }
  expectWhole(opened);
  expect(opened.problems()).toEqual([expect.stringMatching(/was corrupt .* the last good copy is back/)]);
  expectWhole(open(home));
});

it('says that the journal is cut off, and keeps each whole line', async () => {
  const home = copy();
  const path = join(home, 'runs', id, 'journal.jsonl');
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  truncateSync(path, statSync(path).size - 5);
  const { run, problems } = open(home);
  const { entries } = await run.journal.read();
  expect(entries.slice(0, lines.length - 1)).toEqual(lines.slice(0, -1).map((line) => JSON.parse(line)));
  expect(entries).toContainEqual(expect.objectContaining({ kind: 'process', change: 'interrupted' }));
  expect(problems()).toEqual([expect.stringContaining('was cut off')]);
});

it.each([
  ['has no spare', (home) => (cutOff(join(home, runFile)), rmSync(join(home, `${runFile}.spare`))), 'set aside'],
  ['is of a newer format', (home) => writeFileSync(join(home, runFile), '{"format":99}'), 'newer Sentinel'],
  [
    'makes no sense',
    (home) =>
      cpSync(
        copy((run) => (run.usage.contexts = 7)),
        home,
        { recursive: true },
      ),
    'Could not read',
  ],
])('starts without a run whose file %s, and says so', (_name, spoil, message) => {
  const home = copy();
  spoil(home);
  const { run, problems } = open(home);
  expect([run, problems()]).toEqual([undefined, [expect.stringContaining(message)]]);
});

it('names a jump of the clock either way, and wakes the run once', async () => {
  const { host, run, problems } = open(copy());
  watchClock(host);
  const jump = (by) => (vi.setSystemTime(Date.now() + by), vi.advanceTimersToNextTimer());
  const wakeUps = () => run.state.outbox.waiting.filter(({ source }) => source === 'watcher');

  vi.advanceTimersByTime(hour);
  expect(problems()).toEqual([]);
  jump(-3 * hour);
  expect(problems()).toEqual([expect.stringContaining('The clock went back by 3h')]);
  expectWhole({ host, run });

  jump(800 * hour);
  expect(problems()).toEqual([expect.stringContaining('The clock jumped ahead')]);
  expect(wakeUps()).toMatchObject([{ text: expect.stringContaining('Check the lamp') }]);
  jump(-800 * hour);
  jump(800 * hour);
  expect(wakeUps()).toHaveLength(1);
  expect(run.state.queue.items).toHaveLength(1);
  await host.close();
});
