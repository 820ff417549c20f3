import { findQuote, linesOf, quoteOf } from '@core/app/review/lines';
import { reviewRoute, scopeOf } from '@core/app/review/route';
import { treeOf } from '@core/app/review/tree';
import { parseRoute, routePath } from '@core/app/route';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('lines join to the text that they came from', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '\r', '\u2028') });
  fc.assert(
    fc.property(text, (given) => linesOf(given).join('') === given),
    { seed: 1 },
  );
});

test('a comment follows its lines as they move, and lets go when they change', () => {
  const quote = quoteOf(linesOf('a\r\nb\r\nc'), 2, 3);
  expect(quote).toEqual(['b', 'c']);
  expect(findQuote(linesOf('b\nc\nx\nx\nb\nc\n'), quote, 4)).toBe(5);
  expect(findQuote(linesOf('b\nc\n'), quote, 40)).toBe(1);
  expect(findQuote(linesOf('a\nb\nd\n'), quote, 2)).toBeUndefined();
});

test('the tree puts folders first, and joins those that hold only another', () => {
  const files = ['README.md', 'src/a/b/one', 'src/a/b/two', 'src/ab/three', 'src/index'].map((path) => ({ path }));
  expect(treeOf(files).map(({ name, depth }) => `${depth} ${name}`)).toEqual([
    '0 src',
    '1 a/b',
    '2 one',
    '2 two',
    '1 ab',
    '2 three',
    '1 index',
    '0 README.md',
  ]);
});

test('a scope and a path come through a route', () => {
  const route = parseRoute(routePath(reviewRoute('r1', { since: 5, step: undefined, path: '夜 &=.md' })));
  expect([scopeOf(route), route.query.path]).toEqual([{ since: 5 }, '夜 &=.md']);
});
