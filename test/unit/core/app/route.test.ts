import { parseRoute, routePath } from '@core/app/route';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('a route survives the trip through a URL', () => {
  const name = fc.stringMatching(/^[\w-]{1,10}$/);
  const query = fc.dictionary(name, fc.string({ unit: 'binary' }), { minKeys: 1, noNullPrototype: true });
  const routes = fc.record({ section: name, runId: name, query }, { requiredKeys: ['section'] });
  const holds = fc.property(routes, (route) => {
    expect(parseRoute(new URL(`file:///index.html#${routePath(route)}`).hash.slice(1))).toEqual(route);
  });
  fc.assert(holds, { seed: 1 });
});

test.each(['', '/home', '/session/abc', 'panel:overview', '/home/run/a/b', '/home/report?x=%'])(
  '%j is no route',
  (text) => {
    expect(parseRoute(text)).toBeUndefined();
  },
);
