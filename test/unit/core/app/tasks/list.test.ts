import { importTasks } from '@core/app/tasks/backlog';
import { readList } from '@core/app/tasks/list';
import { emptyBacklog } from '@core/app/tasks/types';
import { Refusal } from '@core/phrase';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const origin = { project: '/shop', checkout: '/shop', target: 'main' };
const open = (list) => readList(list).flatMap(({ text, isFinished }) => (isFinished ? [] : [text]));

test.each([
  ['- [ ] One\n- [x] Two\n* [X] Three\n- ~~Four~~\n[] Five\n☐ Six\n✅ Seven', ['One', 'Five', 'Six']],
  ['1. One\n2) Two\n３．三\n・四\n- [a link](x)', ['One', 'Two', '三', '四', '[a link](x)']],
  ['One\n\nTwo\n  and more\n1.5 times faster', ['One', 'Two\n  and more', '1.5 times faster']],
  [
    'Some words first.\n\n- One\nwrapped\n\t- detail\n\nA remark.\n\n---\n- Two\n-\n- [ ]',
    ['One\nwrapped\n  - detail', 'Two'],
  ],
  ['- One\n```\n# no heading\n- no item\n```\n- Two', ['One\n```\n# no heading\n- no item\n```', 'Two']],
  ['# Cart\n- One\n## Done\n- Two\n\nLater:\n- One', ['One\n\n(Listed under: Cart)', 'One\n\n(Listed under: Later)']],
])('reads %j', (list, texts) => expect(open(list)).toEqual(texts));

test('an item can build on an earlier one, and a finished one holds nothing back', () => {
  const items = readList('3. A\n4. [x] B\n5. C (after 3)\n6. D (after previous)\n7. E (after 4)');
  const { tasks } = importTasks(emptyBacklog, items, origin, 0);
  expect(tasks.map(({ text, after }) => [text, after])).toEqual([
    ['A', undefined],
    ['C', 't1'],
    ['D', 't2'],
    ['E', undefined],
  ]);
  expect(() => readList('- A (after 2)\n- B (after 1)')).toThrow('names no earlier item');
});

test('what is too long or no text is refused', () => {
  expect(() => readList('- a\n'.repeat(1001))).toThrow('at most 1000 items');
  expect(() => readList('a\0b')).toThrow('not a text file');
});

const words = fc.array(fc.constantFrom('Fix', 'the', 'cart', '日本語', 'a-b', '`x`', 'v2'), {
  minLength: 1,
  maxLength: 4,
});
const item = fc.record({
  lines: fc.array(
    words.map((some) => some.join(' ')),
    { minLength: 1, maxLength: 3 },
  ),
  marker: fc.constantFrom('- ', '* ', '+ ', '1. ', '2) ', '- [ ] ', '- [x] ', '• '),
  gap: fc.boolean(),
});

test('however a list is marked and saved, it gives its items, and a second import adds nothing', () => {
  fc.assert(
    fc.property(
      fc.array(item),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('', '\uFEFF'),
      (items, end, bom) => {
        const lines = items.flatMap(({ lines: [first, ...rest], marker, gap }) => [
          `${marker}${first} `,
          ...rest.map((line) => `  ${line}`),
          ...(gap ? [''] : []),
        ]);
        const list = bom + lines.join(end);
        expect(open(list)).toEqual(
          items.filter(({ marker }) => !marker.includes('x')).map((one) => one.lines.join('\n')),
        );
        const once = importTasks(emptyBacklog, readList(list), origin, 0);
        expect(importTasks(once, readList(list), origin, 1)).toBe(once);
      },
    ),
    { seed: 15 },
  );
});

test('any text is imported once, or refused in words', () => {
  const piece = fc.oneof(
    fc.constantFrom('\n', '- ', '[ ]', '# ', '```', '  ', '(after 1)', ':'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const imported = (backlog, list) => {
    try {
      return importTasks(backlog, readList(list), origin, 0);
    } catch (error) {
      if (error instanceof Refusal) return backlog;
      throw error;
    }
  };
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
      const once = imported(emptyBacklog, pieces.join(''));
      expect(imported(once, pieces.join(''))).toBe(once);
    }),
    { seed: 15, numRuns: 300 },
  );
});
