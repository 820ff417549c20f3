import { expect, test } from 'vitest';
import { search } from '../../../renderer/features/activity/search';

const calls = [
  { id: 'a', tool: 'Bash', summary: 'grep -E "a.(b" src/[id].ts', outcome: 'ok' },
  { id: 'b', tool: 'Edit', summary: 'C:\\夜\\main.ts', outcome: 'failed', detail: 'No such file' },
  { id: 'c', tool: 'Bash', summary: 'echo axb', outcome: 'refused' },
];

test.each([
  ['  ', 'cba'],
  ['BASH', 'ca'],
  ['a.(b [id]', 'a'],
  ['a.b', ''],
  ['c:\\夜\u3000such', 'b'],
  ['denied bash', 'c'],
])('%j finds %j', (query, ids) => {
  expect(
    search(calls, query)
      .map(({ id }) => id)
      .join(''),
  ).toBe(ids);
});
