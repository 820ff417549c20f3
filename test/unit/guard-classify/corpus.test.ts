import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bash, categoriesIn } from './support';

const linesOf = (name) => readFileSync(`test/fixtures/guard/${name}`, 'utf8').split('\n').filter(Boolean);

test.each(linesOf('commands.jsonl').map((line) => JSON.parse(line)))(
  '$kind: $command',
  ({ command, must, mustNot }) => {
    const classification = bash(command);
    const found = categoriesIn(classification);
    expect(found).toEqual(expect.arrayContaining(must));
    expect(found.filter((category) => mustNot.includes(category))).toEqual([]);
    expect(classification.unclear).toBeUndefined();
  },
);
