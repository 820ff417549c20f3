import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PageMirror } from '../../../electron/desktop/ipc/page-mirror';
import { question, runView } from './views';

test('a page gets everything, then only what changed, then that a run is gone', () => {
  const mirror = new PageMirror();
  const run = runView('shop');
  const world = { demo: false, locales: ['en'] };
  expect(mirror.catchUp([run], world)).toEqual({ runs: { shop: run }, world });
  expect(mirror.catchUp([{ ...run, summary: { ...run.summary } }], world)).toBeUndefined();

  const inbox = { items: [question('a')] };
  world.demo = true;
  expect(mirror.catchUp([{ ...run, inbox }], world)).toEqual({ runs: { shop: { inbox } }, world: { demo: true } });
  expect(mirror.catchUp([], world)).toEqual({ runs: { shop: null }, world: {} });
});

test("a session's window gets the other runs in outline", () => {
  const update = new PageMirror('shop').catchUp([runView('shop'), runView('blog')], {});
  expect(update?.runs.shop).toHaveProperty('usage');
  expect(update?.runs.blog).toHaveProperty('summary');
  expect(update?.runs.blog).not.toHaveProperty('usage');
});

test('applying the updates always yields the current views', () => {
  const shape = fc.record({ id: fc.constantFrom('a', 'b', 'c'), costUsd: fc.option(fc.nat(2), { nil: undefined }) });
  const history = fc.array(fc.uniqueArray(shape, { selector: ({ id }) => id }));
  const holds = fc.property(history, (moments) => {
    const mirror = new PageMirror();
    const page: Record<string, object> = {};
    for (const moment of moments) {
      const runs = moment.map(({ id, costUsd }) => runView(id, { costUsd }));
      for (const [id, slices] of Object.entries(mirror.catchUp(runs, {})?.runs ?? {})) {
        if (slices) page[id] = { ...page[id], ...slices };
        else delete page[id];
      }
      expect(page).toEqual(Object.fromEntries(runs.map((run) => [run.id, run])));
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 30 });
});
