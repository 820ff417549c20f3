import { paceOf } from '@core/features/load/pace';
import { english } from '@core/phrase';
import { expect, onTestFinished, test, vi } from 'vitest';
import { describeCandidates, matchShells } from '../../../electron/services/governor/job-shells';
import { pressureNotices } from '../../../electron/services/governor/notices';
import { machineSampler } from '../../../electron/system/sampler';

test('this machine is read, with a CPU figure from the second reading on', async () => {
  const read = machineSampler();
  const first = await read();
  expect(first.cpu).toBeUndefined();
  expect(first.availableBytes).toBeLessThan(first.totalBytes);
  await expect.poll(async () => (await read()).cpu).toBeGreaterThanOrEqual(0);
});

test('a probe that fails leaves its figures unknown, and the others known', async () => {
  const fail = () => Promise.reject(new Error('no'));
  const memory = async () => ({ total: 1000, available: 250, swaptotal: 10, swapused: 4 });
  const read = machineSampler({ cpu: fail, battery: fail, memory });
  await read();
  expect(await read()).toMatchObject({ cpu: undefined, battery: undefined, memory: 75, swapBytes: 4 });
});

test('readings are rare with nothing at work, and processes are listed only for the gauge or under pressure', () => {
  const idle = { working: false, watched: false, gaugeShown: false, underPressure: false, heavyCommands: false };
  const quiet = { ...idle, reduced: false, costly: false };
  expect(paceOf(quiet)).toEqual({ reading: 60_000, listing: Infinity });
  expect(paceOf({ ...quiet, watched: true }).reading).toBe(30_000);
  expect(paceOf({ ...quiet, watched: true, gaugeShown: true }).reading).toBe(10_000);
  const building = { ...quiet, working: true, watched: true, heavyCommands: true };
  expect(paceOf(building)).toEqual({ reading: 3000, listing: Infinity });
  for (const reason of ['gaugeShown', 'underPressure'])
    expect(paceOf({ ...building, [reason]: true }).listing).toBe(5000);
});

test('there is one notice each way, none without work, and none for a spell that follows soon', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const shown = [];
  const announce = pressureNotices({ alerts: { emit: (_raised, { body }) => shown.push(english(body)) } });
  const spell = (working) =>
    [['memory'], ['memory'], ['cpu', 'memory'], [], []].forEach((over) => announce(over, working));
  spell(false);
  spell(true);
  spell(true);
  expect(shown).toEqual(['Memory is over its ceiling', 'The load is back under its ceilings']);
  vi.advanceTimersByTime(30 * 60_000);
  spell(true);
  expect(shown).toHaveLength(4);
});

test('each job is matched with its own shell, and never with an older or a merely similar one', () => {
  const shell = (pid, command, startedAt = 10_000, parentPid = 1) => ({
    process: { pid, parentPid },
    commandLine: `/bin/bash\0-c\0source /tmp/snapshot.sh && eval '${command}' && pwd -P`,
    startedAt,
  });
  const summaries = ['npm test', 'npm test -- unit', "pytest -k 'a b' | tail", 'cargo build --rel…', 'make', 'go test'];
  const candidates = [
    shell(2, 'npm test', 0),
    shell(3, 'npm test -- unit'),
    shell(4, 'npm test'),
    { ...shell(5, '', 10_000, 4), commandLine: 'npm test' },
    shell(6, `pytest -k '"'"'a b'"'"' < /dev/null | tail`),
    shell(7, 'cargo build --release'),
    shell(8, 'cat Makefile cmake.txt'),
  ];
  const jobs = summaries.map((summary) => ({ id: summary, summary, since: 10_000 }));
  const shells = matchShells(jobs, candidates);
  expect(summaries.map((id) => shells.get(id)?.pid)).toEqual([4, 3, 6, 7, undefined, undefined]);
});

test.each([
  ['darwin', Date.UTC(2030, 0), '    7 /bin/zsh -c make\n   70 other\n'],
  ['win32', (Date.UTC(2030, 0) - Date.UTC(1601, 0)) * 1e4, '7 bash.exe -c make\r\n70 other\r\n'],
])('command lines and start times are read from the listing of %s', async (platform, started, listing) => {
  const [candidate] = await describeCandidates([{ pid: 7, started }], { platform, run: async () => listing });
  expect(candidate.commandLine).toContain('-c make');
  expect(candidate.startedAt).toBeCloseTo(Date.UTC(2030, 0), 0);
});
