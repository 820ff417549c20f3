import { english } from '@core/phrase';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { linkMemories } from '../../../electron/remote/memory';
import { Requests } from '../../../electron/remote/requests';
import { Answers } from '../../../electron/serve/answers';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A machine whose one document outlives its processes. */
function machine() {
  let saved;
  const document = (_name, shape, initial) => ({
    value: saved ? shape.parse(JSON.parse(saved)) : initial,
    save: (value) => (saved = JSON.stringify(value)),
  });
  return { store: { document } } as never;
}

/** A desktop and a host, with the messages between them in the test's hands. */
function pair(act = vi.fn(async () => ({ ok: true as const, value: 1 }))) {
  const [here, there] = [machine(), machine()];
  const told: string[] = [];
  let [toHost, toDesktop, strays] = [[], [], []];
  let answers = new Answers(there);
  const startApp = () =>
    new Requests('box', linkMemories(here).of('box'), (message) => toHost.push(message)).on('late', (_id, fate) =>
      told.push(english(fate)),
    );
  let requests = startApp();
  function handle({ type, id }, replies) {
    if (type === 'heard') return answers.forget(id);
    void (type === 'request' ? answers.once(id, act) : answers.fateOf(id)).then((result) => replies.push([id, result]));
  }
  function cut() {
    [toHost, toDesktop, strays] = [[], [], [...strays, ...toHost]];
    requests.linkDown();
  }
  const steps = {
    arrive: () => toHost.splice(0).forEach((message) => handle(message, toDesktop)),
    answer: () => toDesktop.splice(0).forEach(([id, result]) => requests.settle(id, result)),
    oldLinkDelivers: () => strays.splice(0).forEach((message) => handle(message, [])),
    blip: () => (cut(), requests.linkUp()),
    outage: () => (cut(), vi.advanceTimersByTime(30_000), requests.linkUp()),
    sleep: () => (cut(), vi.setSystemTime(Date.now() + 3_600_000), requests.linkUp()),
    hostRestarts: () => (steps.blip(), (strays = []), (answers = new Answers(there))),
    appRestarts: () => (cut(), requests.stopWaiting(), (requests = startApp()).linkUp()),
  };
  async function play(names, name = 'queue.add') {
    void requests
      .ask({ type: 'command', name, input: { text: 'Tidy up' }, via: 'app' })
      .then((result) => told.push('reason' in result ? english(result.reason) : 'carried out'));
    for (const step of [...names, 'arrive', 'answer', 'oldLinkDelivers']) {
      steps[step]();
      await vi.advanceTimersByTimeAsync(0);
    }
    return told;
  }
  return { act, play, steps: Object.keys(steps) };
}

const unsure = expect.stringContaining('Do not repeat this');

test.each([
  [['blip'], 1, ['carried out']],
  [['arrive', 'hostRestarts'], 1, ['carried out']],
  [['sleep'], 0, ['It never arrived, and will not be carried out.']],
  [['outage'], 0, [unsure, expect.stringContaining('“Tidy up”: It never arrived')]],
  [['arrive', 'appRestarts'], 1, [unsure, expect.stringContaining('“Tidy up” was carried out')]],
])('after %j it is carried out %i times, and the user is told so', async (names, times, told) => {
  const { act, play } = pair();
  expect(await play(names)).toEqual(told);
  expect(act).toHaveBeenCalledTimes(times);
});

test('whatever happens, an act is carried out once at most, and the last word on it is true', async () => {
  const holds = async (names) => {
    const { act, play } = pair();
    const fates = (await play(names)).filter((words) => !words.includes('Do not repeat'));
    expect(fates).toHaveLength(1);
    expect(act).toHaveBeenCalledTimes(fates[0].includes('never arrived') ? 0 : 1);
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...pair().steps)), holds), { seed: 1, numRuns: 300 });
});

test('an act that the end of its host cut short is not begun again', async () => {
  const { act, play } = pair(vi.fn(() => new Promise<never>(() => {})));
  expect(await play(['arrive', 'hostRestarts'], 'task.merge')).toEqual([expect.stringContaining('how far it got')]);
  expect(act).toHaveBeenCalledOnce();
});

test('a reading that was cut off is not followed up', async () => {
  expect(await pair().play(['outage'], 'journal.read')).toEqual(['The link to box broke before it answered.']);
});
